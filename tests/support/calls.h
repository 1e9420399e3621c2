/* Options for a call that speaks and allocates, and the sweeps that any such call must stand. */
#ifndef TESTS_CALLS_H
#define TESTS_CALLS_H

#include "expect.h"

struct witness {
    podfmt_options *options;
    struct heap heap;
    struct bytes heard; /* each message, ended by a newline; a warning starts with "! " */
    size_t messages, stops_at;
};

/* It lasts until the program ends. */
struct witness *new_witness(void);

#define choose(witness, name, text)                                                                \
    assert_ok(podfmt_options_choose((witness)->options, name, text, &failure))
#define assert_unheard(witness, words) assert_null(strstr((char *)(witness)->heard.data, words))
#define assert_heard(witness, words) assert_true(text_has((char *)(witness)->heard.data, words))

/* `call` is given `&failure`, frees what it makes, and says whether it worked. It is run with each
 * of its allocations failing in turn, and stopped at each of its messages. */
void sweep_call(struct witness *witness, bool (*call)(void *user), void *user);

/* The same under a memory limit that rises until the call works. */
void sweep_limits(struct witness *witness, bool (*call)(void *user), void *user);

#endif
