# Completion of pod-viewer for bash. The commands and options are read from its help.
_pod_viewer() {
    local program=${1/#\~/$HOME} word=$2 before=$3 command= each commands help
    commands=$("$program" --help 2>/dev/null | sed -n '/^Commands:/,/^$/s/^  \([a-z][a-z]*\).*/\1/p')
    for each in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        [[ -z $command && $'\n'$commands$'\n' == *$'\n'"$each"$'\n'* ]] && command=$each
    done
    help=$("$program" $command --help 2>/dev/null)

    COMPREPLY=()
    if [[ $before == --data ]]; then
        compopt -o dirnames +o default 2>/dev/null
    elif [[ $before == --* && $help == *$'\n'"  $before "[!\ ]* ]]; then
        : # the option's value: bash offers files
    elif [[ $word == -* ]]; then
        COMPREPLY=($(compgen -W "$(sed -n 's/^  \(--[a-z-]*\).*/\1/p' <<<"$help")" -- "$word"))
    elif [[ $before == new ]]; then
        COMPREPLY=($(compgen -W "car track" -- "$word"))
    elif [[ -z $command ]]; then
        COMPREPLY=($(compgen -W "$commands" -- "$word"))
    fi
    return 0
}
complete -o default -F _pod_viewer pod-viewer
