#include "cli/desktop.h"
#include "cli/path.h"
#include "cli/print.h"
#include "cli/serve/site.h"
#include "cli/system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_PORT = 5182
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

static enum status take_origins(const struct call *call, struct site *site)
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
    return STATUS_OK;
}

static enum status find_folders(const char *data, struct site *site)
{
    struct texts names = {0};
    bool readable = read_folder(data, &names) && (site->data = real_path(data));
    int cause = errno;
    free_texts(&names);
    if (!readable)
        return fail("cannot read the data folder %s: %s", data, strerror(cause));
    if (!built_in_page[0].name && !(site->page = find_page()))
        return fail("the web page was not built; in libpodfmt's source folder run 'make deps web', "
                    "and 'make install' if this pod-viewer is installed");
    return STATUS_OK;
}

/* NULL if it cannot listen. */
static struct mg_context *start(struct site *site, unsigned port)
{
    char *address = format_text("127.0.0.1:%u", port);
    /* A browser opens six connections, and each holds a thread. */
    const char *settings[] = {"listening_ports",   address, "num_threads", "16", "tcp_nodelay", "1",
                              "enable_keep_alive", "yes",   NULL};
    const struct mg_callbacks callbacks = {.begin_request = answer_request};
    struct mg_context *server = mg_start(&callbacks, site, settings);
    free(address);
    return server;
}

struct plan {
    const char *data;
    int64_t port;
    bool any_port;    /* if that one is taken */
    bool open;        /* the browser */
    const char *file; /* to open it on, or NULL */
};

static void announce(const struct site *site, const struct plan *plan, int port)
{
    char *file = escape_for_address(plan->file ? plan->file : "", "&+=");
    char *address = format_text("http://127.0.0.1:%d/%s%s", port, *file ? "?file=" : "", file);
    note("Serving %s. Open this address in a browser; Ctrl-C stops.", site->data);
    print_line("%s", address);
    fflush(stdout);
    if (plan->open && !open_browser(address))
        warning("no browser could be started");
    free(address);
    free(file);
}

static enum status listen_until_stopped(struct site *site, const struct plan *plan)
{
    hold_interrupts();
    mg_init_library(0);
    struct mg_context *server = start(site, (unsigned)plan->port);
    if (!server && plan->any_port)
        server = start(site, 0);
    struct mg_server_port bound;
    if (!server || mg_get_server_ports(server, 1, &bound) != 1)
        return fail("port %u is already in use, or not yours to take; --port chooses another, and "
                    "--port 0 any free one",
                    (unsigned)plan->port);
    announce(site, plan, bound.port);
    wait_for_interrupt();
    /* mg_stop takes seconds. This keeps the threads off the site until the program ends. */
    mg_lock_context(server);
    return STATUS_OK;
}

static enum status serve(const struct call *call, const struct plan *plan)
{
    struct site site = {0};
    enum status status = call ? take_origins(call, &site) : STATUS_OK;
    if (status == STATUS_OK)
        status = find_folders(plan->data, &site);
    if (status == STATUS_OK)
        status = listen_until_stopped(&site, plan);
    free(site.data);
    free(site.page);
    free_texts(&site.origins);
    return status;
}

enum status serve_and_open(const char *folder, const char *file)
{
    return serve(NULL, &(struct plan){folder, DEFAULT_PORT, true, true, file});
}

static enum status run(struct call *call)
{
    struct plan plan = {call->data, DEFAULT_PORT, .open = option(call, "open")};
    plan.any_port = plan.open && !option(call, "port");
    if (!option_int(call, "port", 0, UINT16_MAX, &plan.port))
        return STATUS_WRONG_CALL;
    return serve(call, &plan);
}

static const struct command_option options[] = {
    {"port", "N", "the port (default: 5182); 0 takes any free one"},
    {"open", NULL, "open the page in the browser"},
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
