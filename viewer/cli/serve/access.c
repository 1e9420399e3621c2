/* Who may ask, and the headers that keep other sites out. */
#include "cli/path.h"
#include "cli/serve/site.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Whether `text` is `scheme` and then one of our names with our port, which is implied if 80. */
static bool is_ours(const char *text, const char *scheme, unsigned port)
{
    static const char *const names[] = {"127.0.0.1", "localhost"};
    bool ours = false;
    for (size_t i = 0; i < sizeof names / sizeof *names && !ours; i++) {
        char *own = format_text("%s%s:%u", scheme, names[i], port);
        ours = same_name(text, own);
        *strrchr(own, ':') = '\0';
        ours = ours || (port == 80 && same_name(text, own));
        free(own);
    }
    return ours;
}

static bool may_read(const struct site *site, const char *origin, unsigned port)
{
    for (size_t i = 0; i < site->origins.count; i++)
        if (same_name(origin, site->origins.items[i]))
            return true;
    return is_ours(origin, "http://", port);
}

static struct reply by_method(const struct site *site, const char *method, const char *url,
                              const char **headers)
{
    if (strcmp(method, "GET") == 0 || strcmp(method, "HEAD") == 0)
        return get_resource(site, url);
    if (strcmp(method, "OPTIONS") != 0) {
        *headers = "Allow: GET, HEAD, OPTIONS\r\n";
        return text_reply(405, "This server is read-only.\n");
    }
    *headers = "Allow: GET, HEAD, OPTIONS\r\nAccess-Control-Allow-Private-Network: true\r\n";
    return text_reply(204, "");
}

/* `*headers` is what the reply adds to those of every reply. Free it. */
static struct reply decide(const struct mg_connection *connection, char **headers)
{
    const struct mg_request_info *request = mg_get_request_info(connection);
    const struct site *site = request->user_data;
    const char *host = mg_get_header(connection, "Host");
    const char *origin = mg_get_header(connection, "Origin"), *more = "";
    unsigned port = (unsigned)request->server_port;
    /* Any site can point a name of its own at 127.0.0.1, and is then of the same origin. */
    if (!host || !is_ours(host, "", port))
        return text_reply(403, "This server is only 127.0.0.1 and localhost.\n");
    if (origin && !may_read(site, origin, port))
        return text_reply(403, "--allow-origin does not name this origin.\n");
    struct reply reply = by_method(site, request->request_method, request->local_uri_raw, &more);
    *headers = origin ? format_text("%sAccess-Control-Allow-Origin: %s\r\n", more, origin)
                      : copy_text(more);
    return reply;
}

static void send_body(struct mg_connection *connection, const struct reply *reply)
{
    if (!reply->file) {
        mg_write(connection, reply->bytes, (size_t)reply->size);
        return;
    }
    char part[16384];
    for (uint64_t left = reply->size; left > 0;) {
        size_t size = fread(part, 1, left < sizeof part ? (size_t)left : sizeof part, reply->file);
        if (size == 0 || mg_write(connection, part, size) <= 0)
            return;
        left -= size;
    }
}

int answer_request(struct mg_connection *connection)
{
    char *headers = NULL;
    mg_lock_context(mg_get_context(connection));
    struct reply reply = decide(connection, &headers);
    mg_unlock_context(mg_get_context(connection));
    char *head = format_text(
        "HTTP/1.1 %d %s\r\nContent-Type: %s\r\nContent-Length: %" PRIu64 "\r\n%s"
        /* Another site's <img> or <script> sends no Origin; these two stop it in the browser. */
        "Cross-Origin-Resource-Policy: same-origin\r\nX-Content-Type-Options: nosniff\r\n"
        /* A modder reloads the page to see the file that was just saved. */
        "Cache-Control: no-store\r\nVary: Origin\r\n\r\n",
        reply.status, mg_get_response_code_text(connection, reply.status), reply.type, reply.size,
        headers ? headers : "");
    mg_write(connection, head, strlen(head));
    if (strcmp(mg_get_request_info(connection)->request_method, "HEAD") != 0)
        send_body(connection, &reply);
    if (reply.file)
        fclose(reply.file);
    free(reply.to_free);
    free(head);
    free(headers);
    return reply.status;
}
