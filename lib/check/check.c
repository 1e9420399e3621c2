/* All that is odd in a loaded file. */
#include "core/file.h"

struct hearer {
    podfmt_warning_fn warn;
    void *user;
};

static int pass_on(void *user, const char *kind, const podfmt_error *warning)
{
    const struct hearer *hearer = user;
    (void)kind;
    return hearer->warn(hearer->user, warning);
}

podfmt_status podfmt_check(const podfmt_file *file, podfmt_warning_fn warn, void *user,
                           podfmt_error *error)
{
    if (!warn)
        return error_null(error);
    return file_warnings(file, pass_on, &(struct hearer){warn, user}, error);
}
