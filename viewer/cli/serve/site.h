/* What `serve` gives out, and to whom. */
#ifndef CLI_SERVE_SITE_H
#define CLI_SERVE_SITE_H

#include "cli/alloc.h"

#include <civetweb.h>
#include <stdint.h>
#include <stdio.h>

struct site {
    char *data, *page; /* the two folders, with their links resolved; no page if it is built in */
    struct texts origins; /* of other sites that may read the data */
};

struct reply {
    int status;
    const char *type;
    uint64_t size;
    const void *bytes; /* the body, or NULL if it is in `file` */
    FILE *file;
    void *to_free;
};

/* A program that stands alone holds the page. The list ends with a NULL name. */
extern const struct page_file {
    const char *name;
    const unsigned char *bytes;
    size_t size;
} built_in_page[];

/* CivetWeb's handler of all requests, with a site as the server's user data. It looks at the site
 * only while it holds the server's lock. */
int answer_request(struct mg_connection *connection);

/* The reply to a GET of `url`, whose escapes are already decoded. */
struct reply get_resource(const struct site *site, const char *url);

/* `text` is static. */
struct reply text_reply(int status, const char *text);

/* A file's name as a part of an address. Free it. */
char *escape_for_address(const char *name, const char *reserved);

#endif
