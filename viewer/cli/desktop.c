#include "cli/desktop.h"

#include "cli/path.h"
#include "cli/print.h"
#include "cli/system.h"

#include <stdlib.h>
#include <string.h>

#ifdef _WIN32

#include <windows.h>

#include <shellapi.h>

/* The C runtime then expands wildcards outside quotes, which Windows' shells leave to programs. */
int _dowildcard = -1;

bool open_browser(const char *address)
{
    return (INT_PTR)ShellExecuteA(NULL, "open", address, NULL, NULL, SW_SHOWNORMAL) > 32;
}

static UINT old_code_page;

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
}

static bool has_own_window(void)
{
    DWORD processes[2];
    return GetConsoleProcessList(processes, 2) == 1 &&
           GetFileType(GetStdHandle(STD_ERROR_HANDLE)) == FILE_TYPE_CHAR;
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

void prepare_console(void)
{
}

bool serve_for_desktop(int count, char **words, enum status *status)
{
    (void)count, (void)words, (void)status;
    return false;
}

#endif
