#include "make/track/update.h"

#include "core/choices.h"
#include "make/track/race.h"

#include <stdio.h>

#define MOST_PAGES 255
#define NEW_PAGES 4 /* that one call may add to a set, unless the choice "pages" says otherwise */

static void describe(podfmt_error *error, podfmt_status code, const char *name, const char *format,
                     va_list arguments) PRINTF_LIKE(4, 0);

static void describe(podfmt_error *error, podfmt_status code, const char *name, const char *format,
                     va_list arguments)
{
    char text[sizeof error->message];
    vsnprintf(text, sizeof text, format, arguments);
    error_set(error, code, "%.100s %s", *name ? name : "a node without a name", text);
}

void update_note(struct update *u, const char *name, const char *format, ...)
{
    podfmt_error note;
    va_list arguments;
    va_start(arguments, format);
    describe(&note, PODFMT_OK, name, format, arguments);
    va_end(arguments);
    pool_push(&u->pool, &u->notes, &note, sizeof note);
}

void update_warn(struct update *u, const char *name, const char *format, ...)
{
    podfmt_error warning;
    va_list arguments;
    va_start(arguments, format);
    describe(&warning, PODFMT_OK, name, format, arguments);
    va_end(arguments);
    voice_pass(&u->voice, PODFMT_LEVEL_WARNING, &warning);
}

void update_refuse(struct update *u, const char *name, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (update_ok(u))
        describe(&u->edit.error, PODFMT_ERROR_VALUE, name, format, arguments);
    va_end(arguments);
}

void update_clear_scratch(struct update *u)
{
    arena_free(&u->scratch_arena);
}

bool update_fits(struct update *u, const char *name, struct vec place)
{
    podfmt_vec3 fixed;
    if (!fx_of_vec(place, &fixed))
        update_refuse(u, name,
                      "has a coordinate that is too large; the file holds up to 32767 meters");
    return update_ok(u);
}

bool update_showed(const struct update *u, uint32_t role)
{
    uint32_t show = u->exported->show;
    switch (role) {
    case PODFMT_ROLE_START:
    case PODFMT_ROLE_REVERSE_START:
        return show & SHOW_GRID;
    case PODFMT_ROLE_CHECKPOINT:
        return show & SHOW_CHECKPOINTS;
    case PODFMT_ROLE_LINE:
    case PODFMT_ROLE_REVERSE_LINE:
        return false;
    default:
        return true;
    }
}

struct painter update_painter(struct update *u, struct texture_set *set, const char *prefix,
                              const struct list *users)
{
    bool for_sectors = set == &update_track(u)->textures;
    double most = smaller(set->pages.count + NEW_PAGES, MOST_PAGES);
    struct painter painter = {
        &u->pool,
        &u->voice,
        u->model,
        u->exported,
        prefix,
        for_sectors,
        .order = {.layout = u->edit.file->layout,
                  .size = for_sectors ? LARGE_PAGES : SMALL_PAGES,
                  .set = set,
                  .users = (const struct mesh *const *)users->items,
                  .user_count = users->count,
                  .most_pages =
                      (uint32_t)(for_sectors ? choice_number(u->options, "pages", most) : most)}};
    painter_start(&painter);
    return painter;
}

/* Otherwise a model that has lost its names, or the wrong model, would empty the track. */
static void demand_known_ground(struct update *u)
{
    const char *first = NULL;
    for (uint32_t i = 0; i < u->exported->nodes.count && update_ok(u); i++) {
        if (exported_node(u, i)->role != PODFMT_ROLE_GROUND)
            continue;
        if (u->parts[i].count)
            return;
        first = first ? first : exported_node(u, i)->name;
    }
    if (first)
        update_refuse(u, "the model",
                      "has no node that is named as the track's ground, such as %s, so it is not "
                      "this track or has lost its names",
                      first);
}

static void update_pod(struct update *u)
{
    struct track *track = update_track(u);
    const double *distances[COUNT_OF(track->directions)];
    for (uint32_t i = 0; i < COUNT_OF(distances); i++)
        distances[i] = race_measure_checkpoints(&u->pool, &track->directions[i]);
    static void (*const steps[])(struct update *) = {update_sectors, update_props, update_actors,
                                                     update_markers, update_trails};
    for (uint32_t i = 0; i < COUNT_OF(steps); i++)
        if (voice_progress(&u->voice, "storing the model", (double)i / COUNT_OF(steps)))
            steps[i](u);
    for (uint32_t i = 0; i < COUNT_OF(distances) && update_ok(u); i++)
        race_store_distances(&u->edit, &u->pool, &track->directions[i], distances[i]);
}

static podfmt_status check_arguments(const podfmt_file *file, const podfmt_scene *exported,
                                     uint32_t flags, podfmt_error *error)
{
    podfmt_kind kind = file->layout.kind;
    if (kind != PODFMT_KIND_TRACK && kind != PODFMT_KIND_SMX)
        return error_set(error, PODFMT_ERROR_VALUE,
                         "only a POD track or an SMX takes a whole scene; a car takes its nodes "
                         "one by one, through podfmt_set_node");
    uint64_t outline =
        kind == PODFMT_KIND_SMX ? smx_outline(file->root) : track_outline(file->root);
    if (exported->composed || exported->kind != kind || exported->outline != outline ||
        exported->layout.version != file->layout.version)
        return error_set(error, PODFMT_ERROR_ARGUMENT,
                         "the exported scene was made from another file, or before an edit");
    if (flags & ~(uint32_t)PODFMT_SET_CLAMPED_COLORS)
        return error_set(error, PODFMT_ERROR_ARGUMENT, "a flag is not one that this call takes");
    return PODFMT_OK;
}

podfmt_status podfmt_set_scene(podfmt_file *file, const podfmt_scene *exported,
                               const podfmt_scene *model, uint32_t flags,
                               const podfmt_options *options, podfmt_error *error)
{
    if (!file || !exported || !model)
        return error_null(error);
    podfmt_status status = check_arguments(file, exported, flags, error);
    if (status)
        return status;

    struct update u = {.options = options_or_defaults(options),
                       .exported = exported,
                       .model = model,
                       .flags = flags};
    edit_begin(&u.edit, file);
    uint64_t limit = u.edit.scratch.limit;
    arena_start(&u.scratch_arena, &file->options.allocator, limit, SCENE_CHUNK_SIZE);
    u.pool = (struct pool){&u.edit.scratch, NULL, limit, 0, &u.edit.error};
    u.scratch = (struct pool){&u.scratch_arena, NULL, limit, 0, &u.edit.error};
    u.voice = options_voice(u.options, &u.edit.error);

    sort_into_parts(&u);
    demand_known_ground(&u);
    if (update_ok(&u))
        (file->layout.kind == PODFMT_KIND_SMX ? update_smx : update_pod)(&u);
    update_clear_scratch(&u);
    for (uint32_t i = 0; i < u.notes.count; i++)
        voice_pass(&u.voice, PODFMT_LEVEL_NOTE, (const podfmt_error *)u.notes.items + i);
    return edit_end(&u.edit, error);
}
