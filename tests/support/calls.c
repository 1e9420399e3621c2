#include "calls.h"

static int hear(void *user, podfmt_level level, const podfmt_error *message)
{
    struct witness *witness = user;
    const char *line =
        spelled("%s%s\n", level == PODFMT_LEVEL_WARNING ? "! " : "", message->message);
    add_bytes(&witness->heard, line, strlen(line));
    return ++witness->messages == witness->stops_at;
}

struct witness *new_witness(void)
{
    struct witness *witness = lasting_zeros(sizeof *witness);
    witness->options = options_for_name("");
    witness->heard = bytes_of("\n", 1);
    heap_serve(&witness->heap, witness->options);
    podfmt_options_set_listener(witness->options, hear, witness);
    return witness;
}

void sweep_call(struct witness *witness, bool (*call)(void *user), void *user)
{
    size_t blocks = witness->heap.blocks;
    witness->heap.calls = witness->messages = 0;
    assert_ok(call(user) ? PODFMT_OK : failure.code);
    size_t calls = witness->heap.calls, messages = witness->messages;
    assert_true(calls > 0);
    for (size_t i = 1; i <= calls + messages; i++) {
        witness->heap.calls = witness->messages = 0;
        witness->heap.fails_at = i <= calls ? i : 0;
        witness->stops_at = i <= calls ? 0 : i - calls;
        assert_false(call(user));
        assert_int_equal(failure.code, i <= calls ? PODFMT_ERROR_MEMORY : PODFMT_ERROR_STOPPED);
        assert_int_equal(witness->heap.blocks, blocks);
    }
    witness->heap.fails_at = witness->stops_at = 0;
}

void sweep_limits(struct witness *witness, bool (*call)(void *user), void *user)
{
    size_t blocks = witness->heap.blocks;
    int64_t limit = 1;
    for (;; limit += 64 + limit / 8) {
        assert_ok(podfmt_options_set(witness->options, PODFMT_OPTION_MAX_MEMORY, limit, &failure));
        if (call(user))
            break;
        assert_fails(failure.code, LIMIT, "PODFMT_OPTION_MAX_MEMORY");
        assert_int_equal(witness->heap.blocks, blocks);
    }
    assert_true(limit > 1);
    assert_ok(podfmt_options_set(witness->options, PODFMT_OPTION_MAX_MEMORY, 0, &failure));
}
