/* From two files down to the parts that differ. */
#include "core/choices.h"
#include "diff/diff.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    DIFF_CHUNK = 64 * 1024
};

/* The walks' paths are far shorter than their room. */
static void extend(char *path, const char *more)
{
    size_t length = strlen(path);
    snprintf(path + length, PATH_SIZE - length, "%s", more);
}

struct place place_of_items(const struct place *list, uint32_t old_index, uint32_t new_index)
{
    struct place place = *list;
    for (int side = OLD; side <= NEW; side++) {
        char index[16];
        snprintf(index, sizeof index, "[%" PRIu32 "]", side == OLD ? old_index : new_index);
        extend(place.paths[side], index);
    }
    return place;
}

struct place place_under(const struct place *owner, const char *steps)
{
    struct place place = *owner;
    extend(place.paths[OLD], steps);
    extend(place.paths[NEW], steps);
    return place;
}

static void compare_records(struct diff *d, const struct place *place, const struct parts parts[2])
{
    for (int side = OLD; side <= NEW; side++)
        for (uint32_t i = 0; i < parts[side].count; i++) {
            const struct part *part = &parts[side].items[i];
            const struct part *other = part_named(&parts[!side], part->name);
            if (other && (side == NEW || parts_match(part, other)))
                continue;
            struct place member = place_under(place, *place->paths[OLD] ? "." : "");
            member = place_under(&member, part->name);
            if (other)
                compare_part(d, &member, part, other);
            else
                tell_one_sided(d, &member, side, 1);
        }
}

static void compare_groups(struct diff *d, const struct place *place)
{
    struct arena_mark before = d->pool.arena->top;
    struct parts parts[2];
    parts[OLD] = parts_at(d, OLD, place->paths[OLD]);
    parts[NEW] = parts_at(d, NEW, place->paths[NEW]);
    if (parts[NEW].is_list)
        compare_lists(d, place, parts);
    else
        compare_records(d, place, parts);
    arena_rewind(d->pool.arena, before);
}

void compare_part(struct diff *d, const struct place *place, const struct part *old_part,
                  const struct part *new_part)
{
    if (old_part->type == new_part->type && old_part->type >= PODFMT_TYPE_LIST)
        compare_groups(d, place);
    else
        compare_values(d, place);
}

static void describe_layout(const podfmt_file *file, podfmt_error *words)
{
    const podfmt_layout *layout = &file->layout;
    error_set(words, PODFMT_OK, "%s", file->format->noun);
    if (layout->version)
        error_append(words, ", version %" PRId32 ", %s", layout->version,
                     podfmt_release_name(layout->release));
    if (layout->variant)
        error_append(words, ", variant %" PRId32, layout->variant);
}

static void compare_files(struct diff *d)
{
    static const struct place top = {{"", ""}};
    const podfmt_layout *old_layout = &d->files[OLD]->layout, *new_layout = &d->files[NEW]->layout;
    if (memcmp(old_layout, new_layout, sizeof *old_layout) != 0) {
        podfmt_error words[2];
        describe_layout(d->files[OLD], &words[OLD]);
        describe_layout(d->files[NEW], &words[NEW]);
        diff_tell(d, &top, (podfmt_difference){.count = 1, .change = PODFMT_CHANGE_LAYOUT},
                  "%s -> %s", words[OLD].message, words[NEW].message);
    }
    /* With a chunk in hand, going back to it frees nothing. */
    if (old_layout->kind == new_layout->kind && pool_take(&d->pool, 1, 1))
        compare_groups(d, &top);
}

podfmt_status podfmt_diff(const podfmt_file *old_file, const podfmt_file *new_file,
                          const podfmt_options *options, podfmt_difference_fn report, void *user,
                          podfmt_error *error)
{
    if (!old_file || !new_file || !report)
        return error_null(error);
    options = options_or_defaults(options);
    uint64_t limit =
        options->max_memory ? options->max_memory : file_budget(old_file) + file_budget(new_file);
    podfmt_error failure;
    struct arena arena;
    failure.code = PODFMT_OK;
    arena_start(&arena, &options->allocator, limit, DIFF_CHUNK);
    struct diff d = {
        .files = {old_file, new_file},
        .derived = choice_number(options, "derived", 0) != 0,
        .reserved = choice_number(options, "reserved", 0) != 0,
        .pool = {&arena, NULL, limit, 0, &failure},
        .report = report,
        .user = user,
    };
    compare_files(&d);
    arena_free(&arena);
    return error_pass(error, &failure);
}
