#ifndef CLI_FACTS_H
#define CLI_FACTS_H

#include <jansson.h>

/* Prints the JSON of podfmt_info for a person, so the two cannot disagree. */
void print_facts(json_t *facts);

#endif
