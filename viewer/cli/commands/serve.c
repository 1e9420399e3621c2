#include "cli/path.h"
#include "cli/print.h"
#include "cli/serve/site.h"
#include "cli/system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#ifndef _WIN32
#include <netinet/in.h>
#endif

enum {
    DEFAULT_PORT = 5182,
    IDLE_SECONDS = 60
};

/* The page is found from the program, so an installed tree may be staged or moved. */
static char *find_page(void)
{
    static const char *const places[] = {"web", "../share/podfmt/web"};
    char *program = program_path(), *page = NULL;
    for (size_t i = 0; program && !page && i < sizeof places / sizeof *places; i++) {
        char *beside = folder_of(program), *folder = join_path(beside, places[i]);
        char *module = join_path(folder, "podfmt.wasm");
        if (path_exists(module))
            page = real_path(folder);
        free(module);
        free(folder);
        free(beside);
    }
    free(program);
    return page;
}

/* The origin of an address as it is copied from a browser, whose path has no part in it. */
static char *origin_of(const char *address)
{
    bool secure = same_letters(address, "https://", 8);
    if (!secure && !same_letters(address, "http://", 7))
        return NULL;
    const char *host = address + (secure ? 8 : 7), *implied = secure ? ":443" : ":80";
    size_t length = strcspn(host, "/?#"), port = strlen(implied);
    if (length == 0 || strcspn(host, "*, ") < length)
        return NULL;
    if (length > port && strncmp(host + length - port, implied, port) == 0)
        length -= port;
    return format_text("%.*s", (int)(host + length - address), address);
}

static enum status set_up(const struct call *call, struct site *site)
{
    for (int i = 0; i < call->given_count; i++) {
        if (strcmp(call->given[i].name, "allow-origin") != 0)
            continue;
        char *origin = origin_of(call->given[i].value);
        if (!origin)
            return wrong_call(call,
                              "--allow-origin takes one origin, such as https://example.org, "
                              "not '%s'",
                              call->given[i].value);
        add_text(&site->origins, origin);
    }
    struct texts names = {0};
    if (!read_folder(call->data, &names) || !(site->data = real_path(call->data)))
        fail("cannot read the data folder %s: %s", call->data, strerror(errno));
    else if (!(site->page = find_page()))
        fail("the web page was not built; in libpodfmt's source folder run 'make deps web', and "
             "'make install' if this pod-viewer is installed");
    free_texts(&names);
    return site->page ? STATUS_OK : STATUS_FAILED;
}

static enum status serve(struct site *site, uint16_t port)
{
    struct sockaddr_in loopback = {.sin_family = AF_INET, .sin_port = htons(port)};
    loopback.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    hold_interrupts();
    struct MHD_Daemon *daemon = MHD_start_daemon(
        MHD_USE_AUTO_INTERNAL_THREAD, port, NULL, NULL, answer_request, site, MHD_OPTION_SOCK_ADDR,
        &loopback, MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS, MHD_OPTION_END);
    if (!daemon && errno == EADDRINUSE)
        return fail("port %u is already in use; --port chooses another, and --port 0 any free one",
                    port);
    if (!daemon)
        return fail("cannot listen on port %u: %s; --port chooses another", port, strerror(errno));
    note("Serving %s. Open this address in a browser; Ctrl-C stops.", site->data);
    print_line("http://127.0.0.1:%u/",
               MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_BIND_PORT)->port);
    fflush(stdout);
    wait_for_interrupt();
    MHD_stop_daemon(daemon);
    return STATUS_OK;
}

static enum status run(struct call *call)
{
    int64_t port = DEFAULT_PORT;
    if (!option_int(call, "port", 0, UINT16_MAX, &port))
        return STATUS_WRONG_CALL;
    struct site site = {0};
    enum status status = set_up(call, &site);
    if (status == STATUS_OK)
        status = serve(&site, (uint16_t)port);
    free(site.data);
    free(site.page);
    free_texts(&site.origins);
    return status;
}

static const struct command_option options[] = {
    {"port", "N", "the port (default: 5182); 0 takes any free one"},
    {"allow-origin", "URL", "let this site's pages read the files; may be repeated"},
    {0}};

const struct command serve_command = {
    .name = "serve",
    .arguments = "",
    .summary = "browse the data folder in a browser",
    .details = "Prints the address of a page that shows every file of the games under the data\n"
               "folder. Only this machine can reach it, and it changes nothing. Ctrl-C stops it.\n",
    .example = "serve --data ~/games/pod",
    .options = options,
    .run = run};
