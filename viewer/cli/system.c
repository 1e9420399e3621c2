#include "cli/system.h"

#include "cli/alloc.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32

#include <direct.h>
#include <fcntl.h>
#include <io.h>
#include <windows.h>

enum {
    PATH_SIZE = 8192 /* MAX_PATH counts letters, not their bytes, and long paths pass it */
};

void prepare_process(void)
{
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
}

/* isatty would take NUL for one. */
bool is_terminal(FILE *stream)
{
    DWORD mode;
    return GetConsoleMode((HANDLE)_get_osfhandle(_fileno(stream)), &mode);
}

bool make_folder(const char *path)
{
    return _mkdir(path) == 0;
}

bool rename_over(const char *from, const char *to)
{
    if (MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING))
        return true;
    errno = EACCES;
    return false;
}

/* A folder of OneDrive is a reparse point too, but stands for no other name. */
bool is_link(const char *path)
{
    DWORD attributes = GetFileAttributesA(path);
    if (attributes == INVALID_FILE_ATTRIBUTES || !(attributes & FILE_ATTRIBUTE_REPARSE_POINT))
        return false;
    WIN32_FIND_DATAA about = {0};
    FindClose(FindFirstFileA(path, &about));
    /* Wine gives a link no tag. */
    return !(about.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) || about.dwReserved0 == 0 ||
           IsReparseTagNameSurrogate(about.dwReserved0);
}

char *real_path(const char *path)
{
    HANDLE file = CreateFileA(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    char whole[PATH_SIZE];
    DWORD length = GetFinalPathNameByHandleA(file, whole, sizeof whole, VOLUME_NAME_DOS);
    CloseHandle(file);
    if (length == 0 || length >= sizeof whole) {
        errno = ENOENT;
        return NULL;
    }
    for (char *slash = whole; (slash = strchr(slash, '\\'));)
        *slash = '/';
    return strncmp(whole, "//?/UNC/", 8) == 0 ? format_text("/%s", whole + 7)
                                              : copy_text(whole + strlen("//?/"));
}

char *program_path(void)
{
    char path[PATH_SIZE];
    return GetModuleFileNameA(NULL, path, sizeof path) ? real_path(path) : NULL;
}

static HANDLE interrupted;

static BOOL WINAPI on_interrupt(DWORD cause)
{
    (void)cause;
    return SetEvent(interrupted);
}

void hold_interrupts(void)
{
    interrupted = CreateEventA(NULL, TRUE, FALSE, NULL);
    SetConsoleCtrlHandler(on_interrupt, TRUE);
}

void wait_for_interrupt(void)
{
    WaitForSingleObject(interrupted, INFINITE);
}

static volatile LONG deferring;

/* It runs on a thread of its own, and the program ends when it returns. */
static BOOL WINAPI wait_while_deferred(DWORD cause)
{
    (void)cause;
    while (deferring)
        Sleep(10);
    return FALSE;
}

void defer_interrupts(bool deferred)
{
    static BOOL installed;
    installed = installed || SetConsoleCtrlHandler(wait_while_deferred, TRUE);
    InterlockedExchange(&deferring, deferred);
}

#else

#include <signal.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif
#ifdef __GLIBC__
#include <malloc.h>
#endif

void prepare_process(void)
{
    signal(SIGXFSZ, SIG_IGN);
#ifdef __GLIBC__
    /* Buffers of a few megabytes are used again, which costs less than new pages do. */
    mallopt(M_MMAP_THRESHOLD, 8 << 20);
    mallopt(M_TRIM_THRESHOLD, 16 << 20);
#endif
}

bool is_terminal(FILE *stream)
{
    return isatty(fileno(stream));
}

bool make_folder(const char *path)
{
    return mkdir(path, 0777) == 0;
}

bool rename_over(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

bool is_link(const char *path)
{
    struct stat about;
    return lstat(path, &about) == 0 && S_ISLNK(about.st_mode);
}

char *real_path(const char *path)
{
    return realpath(path, NULL);
}

char *program_path(void)
{
#ifdef __APPLE__
    char path[4096];
    uint32_t size = sizeof path;
    return _NSGetExecutablePath(path, &size) == 0 ? real_path(path) : NULL;
#else
    return real_path("/proc/self/exe");
#endif
}

static sigset_t interrupts(void)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    return signals;
}

void hold_interrupts(void)
{
    sigset_t signals = interrupts();
    sigprocmask(SIG_BLOCK, &signals, NULL);
}

void wait_for_interrupt(void)
{
    sigset_t signals = interrupts();
    int which;
    sigwait(&signals, &which);
}

void defer_interrupts(bool deferred)
{
    sigset_t signals = interrupts();
    sigaddset(&signals, SIGHUP);
    sigaddset(&signals, SIGPIPE);
    sigprocmask(deferred ? SIG_BLOCK : SIG_UNBLOCK, &signals, NULL);
}

#endif

char *resolve_links(const char *path)
{
    char *resolved = real_path(path);
    return resolved ? resolved : copy_text(path);
}
