/* A folder from inside. */
#ifndef EXCHANGE_FOLDER_H
#define EXCHANGE_FOLDER_H

#include <podfmt/exchange.h>

struct folder_bytes {
    const uint8_t *data; /* NULL until they are fetched */
    size_t size;
    void *block; /* what the folder must free, or NULL */
    size_t block_size;
};

struct folder_item;

/* The item of just this name, which is added if there is none; or NULL. */
struct folder_item *folder_place(podfmt_folder *folder, const char *name, podfmt_error *error);
void folder_fill(podfmt_folder *folder, struct folder_item *item, struct folder_bytes bytes);

/* The index of the name that podfmt_folder_get would take, or SIZE_MAX. It fetches nothing. */
size_t folder_find(const podfmt_folder *folder, const char *name);
size_t folder_count(const podfmt_folder *folder);

#endif
