/* The calls of make.h, and the table of the kinds that they serve. */
#include "make/making.h"
#include "pod/layouts.h"

#include <podfmt/kinds.h>
#include <stdio.h>
#include <string.h>

enum {
    CHUNK_SIZE = 64 * 1024
};

static const struct maker {
    podfmt_kind kind;
    void (*make)(struct making *m);
    void (*rebuild)(struct making *m); /* or NULL */
} makers[] = {
    {PODFMT_KIND_CAR, make_car, rebuild_car},
    {PODFMT_KIND_VOB, make_vob, rebuild_vob},
    {PODFMT_KIND_TRACK, make_track, NULL},
};

static const struct maker *maker_of(podfmt_kind kind)
{
    for (uint32_t i = 0; i < COUNT_OF(makers); i++)
        if (makers[i].kind == kind)
            return &makers[i];
    return NULL;
}

static const char *title_of(podfmt_kind kind)
{
    const podfmt_kind_info *about = podfmt_about_kind(kind);
    return about && kind != PODFMT_KIND_UNKNOWN ? about->title : "file of an unknown kind";
}

bool making_refuse(struct making *m, const char *format, ...)
{
    char text[sizeof m->edit.error.message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (making_ok(m))
        error_set(&m->edit.error, PODFMT_ERROR_VALUE, "%s", text);
    return false;
}

/* The pool has an arena apart from the edit's journal, so that a step may rewind it. */
static void begin(struct making *m, podfmt_file *file, struct arena *arena)
{
    /* There is no file to go by, so the default is that of a large one. */
    uint64_t limit = options_budget(m->options, m->options->max_input / 4);
    arena_start(arena, &m->options->allocator, limit, CHUNK_SIZE);
    edit_begin(&m->edit, file);
    m->pool = (struct pool){arena, NULL, limit, 0, &m->edit.error};
    m->voice = options_voice(m->options, &m->edit.error);
}

static podfmt_status end(struct making *m, podfmt_error *error)
{
    arena_free(m->pool.arena);
    return edit_end(&m->edit, error);
}

static podfmt_layout with_release(podfmt_layout layout, const struct making *m)
{
    if (!layout.version || layout.release != PODFMT_RELEASE_NONE)
        return layout;
    const double *chosen = choice_numbers(m->options, "release");
    layout.release = PODFMT_RELEASE_RETAIL + (chosen ? (podfmt_release)*chosen : 0);
    if (!m->donor || (chosen && layout.release != m->donor->layout.release))
        return layout;
    podfmt_layout like = m->donor->layout;
    like.version = layout.version;
    return pod_has_layout(&like) ? like : layout;
}

static const char *name_of(struct making *m)
{
    const char *chosen = podfmt_options_chosen(m->options, "name"), *name = m->options->name;
    if (chosen)
        return chosen;
    const char *dot = strrchr(name, '.');
    size_t size = dot ? (size_t)(dot - name) : strlen(name);
    char *stem = pool_take(&m->pool, size + 1, 1);
    if (!stem)
        return "";
    memcpy(stem, name, size);
    stem[size] = '\0';
    return stem;
}

static podfmt_file *new_file(const struct making *m, const podfmt_layout *layout,
                             podfmt_error *error)
{
    if (!layout || !m->scene) {
        error_null(error);
    } else if (!maker_of(layout->kind)) {
        error_set(error, PODFMT_ERROR_ARGUMENT, "a %s cannot be made from a model",
                  title_of(layout->kind));
    } else if (m->donor && m->donor->layout.kind != layout->kind) {
        error_set(error, PODFMT_ERROR_VALUE, "the donor is a %s; --like takes a %s here",
                  title_of(m->donor->layout.kind), title_of(layout->kind));
    } else {
        podfmt_layout whole = with_release(*layout, m);
        if (whole.kind != PODFMT_KIND_CAR || whole.release != PODFMT_RELEASE_ARCADE)
            return podfmt_file_new(&whole, m->options, error);
        error_of_choice(error, "release", "arcade is only for tracks; a car is retail or oem");
    }
    return NULL;
}

podfmt_file *podfmt_make(const podfmt_layout *layout, const podfmt_scene *model,
                         const podfmt_file *donor, podfmt_image **skin,
                         const podfmt_options *options, podfmt_error *error)
{
    if (skin)
        *skin = NULL;
    struct making m = {.options = options_or_defaults(options), .scene = model, .donor = donor};
    podfmt_file *file = new_file(&m, layout, error);
    if (!file)
        return NULL;
    struct arena arena;
    begin(&m, file, &arena);
    m.edit.unjournaled = true;
    m.name = name_of(&m);
    maker_of(layout->kind)->make(&m);
    edit_conform(&m.edit);
    voice_progress(&m.voice, "done", 1);

    bool made = end(&m, error) == PODFMT_OK;
    if (made && skin)
        *skin = m.skin;
    else
        podfmt_image_free(m.skin);
    if (made)
        return file;
    podfmt_file_free(file);
    return NULL;
}

podfmt_status podfmt_rebuild(podfmt_file *file, const podfmt_options *options, podfmt_error *error)
{
    if (!file)
        return error_null(error);
    const struct maker *maker = maker_of(file->layout.kind);
    if (!maker || !maker->rebuild)
        return error_set(error, PODFMT_ERROR_VALUE, "a %s has nothing that --rebuild builds",
                         title_of(file->layout.kind));
    struct making m = {.options = options_or_defaults(options)};
    struct arena arena;
    begin(&m, file, &arena);
    maker->rebuild(&m);
    return end(&m, error);
}
