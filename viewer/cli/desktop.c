#include "cli/desktop.h"

#include "cli/path.h"
#include "cli/print.h"
#include "cli/system.h"

#include <stdlib.h>
#include <string.h>

#ifdef _WIN32

#include <windows.h>

#include <shellapi.h>

/* The C runtime would expand options' values too, and PowerShell drops the quotes that stop it. */
int _dowildcard = 0;

/* The first `known` bytes of `pattern` have no wildcard. */
static void add_matches(const char *pattern, size_t known, struct texts *paths)
{
    const char *wildcard = strpbrk(pattern + known, "*?");
    if (!wildcard) {
        if (path_exists(pattern))
            add_text(paths, copy_text(pattern));
        return;
    }
    const char *rest = wildcard + strcspn(wildcard, "/\\");
    char *head = format_text("%.*s", (int)(rest - pattern), pattern);
    int folder = (int)(base_name(head) - head);
    WIN32_FIND_DATAW found; /* whose room for a name is counted in letters */
    wchar_t *wide = allocate(strlen(head) + 1, sizeof *wide);
    MultiByteToWideChar(CP_UTF8, 0, head, -1, wide, (int)strlen(head) + 1);
    HANDLE search = FindFirstFileW(wide, &found);
    for (bool more = search != INVALID_HANDLE_VALUE; more; more = FindNextFileW(search, &found)) {
        char name[3 * MAX_PATH];
        if (found.cFileName[0] == '.' ||
            !WideCharToMultiByte(CP_UTF8, 0, found.cFileName, -1, name, sizeof name, NULL, NULL))
            continue;
        char *path = format_text("%.*s%s%s", folder, head, name, rest);
        add_matches(path, strlen(path) - strlen(rest), paths);
        free(path);
    }
    FindClose(search);
    free(wide);
    free(head);
}

void expand_wildcards(const char *word, struct texts *paths)
{
    struct texts matches = {0};
    add_matches(word, strncmp(word, "\\\\?\\", 4) == 0 ? 4 : 0, &matches);
    sort_texts(&matches);
    for (size_t i = 0; i < matches.count; i++)
        add_text(paths, copy_text(matches.items[i]));
    if (matches.count == 0)
        add_text(paths, copy_text(word));
    free_texts(&matches);
}

bool open_browser(const char *address)
{
    return (INT_PTR)ShellExecuteA(NULL, "open", address, NULL, NULL, SW_SHOWNORMAL) > 32;
}

static UINT old_code_page;
static FILE *on_console[2];

static void restore_console(void)
{
    fflush(NULL);
    SetConsoleOutputCP(old_code_page);
}

void prepare_console(void)
{
    old_code_page = GetConsoleOutputCP();
    if (old_code_page && SetConsoleOutputCP(CP_UTF8))
        atexit(restore_console);
    FILE *streams[] = {stdout, stderr};
    for (size_t i = 0; i < 2; i++)
        if (is_terminal(streams[i]) && setvbuf(streams[i], NULL, _IOFBF, 16384) == 0)
            on_console[i] = streams[i];
}

void flush_console(void)
{
    for (size_t i = 0; i < 2; i++)
        if (on_console[i])
            fflush(on_console[i]);
}

static bool has_own_window(void)
{
    DWORD processes[2];
    return GetConsoleProcessList(processes, 2) == 1 && is_terminal(stderr);
}

/* Explorer gives whole paths, which no command's name is. */
static bool were_dropped(int count, char **words)
{
    for (int i = 1; i < count; i++) {
        bool whole = words[i][0] && (words[i][1] == ':' || strncmp(words[i], "\\\\", 2) == 0);
        if (!whole || !path_exists(words[i]))
            return false;
    }
    return count > 1;
}

bool serve_for_desktop(int count, char **words, enum status *status)
{
    bool dropped = were_dropped(count, words);
    if (!dropped && (count > 1 || !has_own_window()))
        return false;
    const char *data = getenv("POD_DATA");
    char *program = program_path();
    const char *path = dropped ? words[1] : data && *data ? data : program ? program : ".";
    char *folder = is_folder(path) ? copy_text(path) : folder_of(path);
    *status = serve_and_open(folder, dropped && !is_folder(path) ? base_name(path) : NULL);
    free(folder);
    free(program);
    /* The window would take the message with it. */
    if (*status != STATUS_OK && has_own_window()) {
        note("Press Enter to close this window.");
        (void)getchar();
    }
    return true;
}

#else

#include <signal.h>
#include <spawn.h>

extern char **environ;

bool open_browser(const char *address)
{
#ifdef __APPLE__
    char opener[] = "open";
#else
    char opener[] = "xdg-open";
#endif
    char *words[] = {opener, (char *)address, NULL};
    /* The browser hears signals again, but not the Ctrl-C that stops the server. */
    posix_spawnattr_t settings;
    sigset_t none;
    sigemptyset(&none);
    if (posix_spawnattr_init(&settings) != 0)
        return false;
    posix_spawnattr_setsigmask(&settings, &none);
    posix_spawnattr_setflags(&settings, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP);
    pid_t child;
    bool started = posix_spawnp(&child, opener, NULL, &settings, words, environ) == 0;
    posix_spawnattr_destroy(&settings);
    return started;
}

void expand_wildcards(const char *word, struct texts *paths)
{
    add_text(paths, copy_text(word));
}

void prepare_console(void)
{
}

void flush_console(void)
{
}

bool serve_for_desktop(int count, char **words, enum status *status)
{
    (void)count, (void)words, (void)status;
    return false;
}

#endif
