#include "exchange/job.h"

podfmt_scene *podfmt_read_model(podfmt_folder *folder, const char *name,
                                const podfmt_options *options, podfmt_error *error)
{
    (void)folder, (void)options;
    error_set(error, PODFMT_ERROR_UNSUPPORTED, "%s: no model is read yet", name);
    return NULL;
}
