/* How a walk starts and ends, and what it tells its caller on the way. */
#include "core/mode.h"
#include "core/path.h"
#include <inttypes.h>

void walker_start(struct walker *w, const struct mode *mode, const podfmt_layout *layout,
                  uint64_t work, podfmt_error *error)
{
    static const struct listener nobody = {0};
    memset(w, 0, offsetof(struct walker, path));
    w->in = w->in_end = w->out = w->out_end = (uint8_t *)w;
    w->mode = mode;
    w->layout = *layout;
    w->listener = &nobody;
    w->error = error;
    w->work = w->budget = work;
}

void walker_listen(struct walker *w, const struct listener *listener)
{
    w->listener = listener;
    w->views = listener->views;
    w->checks = listener->warn || listener->warn_of_kind;
    w->on_index = w->checks ? reference_check : NULL;
}

void walker_halt(struct walker *w)
{
    w->in_end = w->in;
    w->out_end = w->out;
}

void walker_obey(struct walker *w, int result)
{
    if (result != 0) {
        error_set(w->error, PODFMT_ERROR_STOPPED, "a callback stopped the call");
        walker_adopt_error(w);
    }
}

static void place_error(struct walker *w, uint32_t bytes_back)
{
    if (w->mode->position_unit)
        w->error->offset = (int64_t)(walk_position(w) - bytes_back);
    walker_halt(w);
}

void walker_adopt_error(struct walker *w)
{
    if (!w->error->path[0])
        walk_path(w, NULL, w->error->path);
    place_error(w, 0);
}

void walk_fail(struct walker *w, podfmt_status code, const char *name, const char *format, ...)
{
    if (!walk_ok(w))
        return;
    if (!walk_is_reading(w) && (code == PODFMT_ERROR_DAMAGED || code == PODFMT_ERROR_UNSUPPORTED))
        code = PODFMT_ERROR_VALUE;
    char path[PATH_SIZE];
    va_list arguments;
    va_start(arguments, format);
    error_at_v(w->error, code, walk_path(w, name, path), format, arguments);
    va_end(arguments);
    place_error(w, 0);
}

void walk_refuse(struct walker *w, podfmt_status code, const char *name, int64_t value,
                 uint32_t size, const char *rule)
{
    if (!walk_ok(w))
        return;
    if (!w->mode->position_unit) {
        walk_fail(w, code, name, "cannot be %" PRId64 "; %s", value, rule);
        return;
    }
    walk_fail(w, code, name, "is %" PRId64 " at %s %" PRIu64 "; %s", value,
              w->mode->position_unit(w), walk_position(w) - size, rule);
    place_error(w, size);
}

bool walk_spend(struct walker *w, uint64_t work)
{
    if (work <= w->work)
        w->work -= work;
    else
        walk_fail(w, PODFMT_ERROR_LIMIT, NULL, "%s" TOO_MUCH_WORK, w->depth ? "" : "the file ",
                  w->budget);
    return walk_ok(w);
}

void walk_warn(struct walker *w, const char *name, const char *format, ...)
{
    if (!w->checks || !walk_ok(w))
        return;
    podfmt_error warning;
    char path[PATH_SIZE];
    va_list arguments;
    va_start(arguments, format);
    error_at_v(&warning, PODFMT_OK, walk_path(w, name, path), format, arguments);
    va_end(arguments);
    const struct listener *to = w->listener;
    walker_obey(w, to->warn ? to->warn(to->user, &warning)
                            : to->warn_of_kind(to->user, format, &warning));
}

void walker_give_items(struct walker *w, unsigned view, const void *items, size_t first,
                       size_t count)
{
    if (!walk_wants(w, view) || (w->mode->takes_view && !w->mode->takes_view(w)))
        return;
    char path[PATH_SIZE];
    const struct listener *listener = w->listener;
    walker_obey(
        w, listener->view(listener->user, view, walk_path(w, NULL, path), items, first, count));
}

void walk_give(struct walker *w, const char *name, unsigned view, const void *record)
{
    push_name(w, name);
    walker_give_items(w, view, record, 0, 1);
    pop_name(w, name);
}
