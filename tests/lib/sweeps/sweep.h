/* What the sweeps share: each is a test that runs on a specimen of every layout. */
#ifndef TESTS_SWEEP_H
#define TESTS_SWEEP_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "support/file_invariants.h"
#include "support/pile.h"
#include "support/specimen.h"

struct subject {
    const struct specimen *specimen;
    struct pile bytes;
    podfmt_options *options;
    size_t number;      /* among the specimens */
    size_t first, step; /* the positions to try */
};

static inline void keep_promise(const struct subject *subject, const char *broken, size_t position)
{
    const podfmt_layout *layout = &subject->specimen->layout;
    if (broken)
        fail_msg("%s %d %s %d, at %u: %s", podfmt_kind_name(layout->kind), (int)layout->version,
                 podfmt_release_name(layout->release), (int)layout->variant, (unsigned)position,
                 broken);
}

/* SWEEP_STEP=N has a slow build try every Nth position of the cars and tracks, each from another
 * start. */
static inline void sweep(void (*run)(struct subject *subject))
{
    const char *wanted = getenv("SWEEP_STEP");
    size_t count, step = wanted ? strtoul(wanted, NULL, 10) : 0;
    const struct specimen *all = specimen_list(&count);
    assert_int_equal(count, 28 + 36 + 15); /* cars, tracks and the rest */
    for (size_t i = 0; i < count; i++) {
        struct subject subject = {&all[i], .options = specimen_options(&all[i].layout), i};
        subject.step = all[i].layout.version && step > 0 ? step : 1;
        subject.first = i % subject.step;
        podfmt_file *file = specimen_grow(&all[i], (uint32_t)i, false);
        assert_int_equal(pile_save(&subject.bytes, file, NULL), PODFMT_OK);
        podfmt_file_free(file);
        run(&subject);
        pile_free(&subject.bytes);
        podfmt_options_free(subject.options);
    }
}

#define SWEEP(name)                                                                                \
    static void name##_in(struct subject *subject);                                                \
    static void name(void **state)                                                                 \
    {                                                                                              \
        (void)state;                                                                               \
        sweep(name##_in);                                                                          \
    }                                                                                              \
    static void name##_in(struct subject *subject)

#endif
