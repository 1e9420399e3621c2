#ifndef EXCHANGE_JSON_DOCUMENT_H
#define EXCHANGE_JSON_DOCUMENT_H

#include "exchange/json/json.h"
#include "exchange/text_set.h"

/* Numbers and strings stay in the text until they are asked for. The members of a list or a record
 * lie together, after a cell whose `at` is their count. */
struct json_document {
    struct job *job;
    const char *text;
    size_t size;
    struct json_cell *cells;
    struct text_set keys;
    struct text_set texts; /* those that had an escape */
};

#endif
