/* podfmt_add_to_game: the choices, and the file in each of the game's versions. */
#include "exchange/add/addition.h"

#include "core/words.h"

#include <string.h>

enum {
    FIRST_VERSION = 3,
    VERSIONS = 10, /* one past the last */
    LONGEST_NAME = 8
};

static const struct shelf cars = {"car",
                                  "DATA/BINARY/VOITURES",
                                  PODFMT_KIND_CAR_LIST,
                                  {{"VOITURES.BIN", 8}, {"VOITURE2.BIN", 32}}};
static const struct shelf tracks = {
    "track", "DATA/BINARY/CIRCUITS", PODFMT_KIND_TRACK_LIST, {{"CIRCUITS.BIN", 96}}};

static int pass_labeled(void *user, podfmt_level level, const podfmt_error *message)
{
    struct addition *a = user;
    podfmt_error labeled = *message;
    error_set(&labeled, message->code, "%s: %s", a->label, message->message);
    return !voice_pass(&a->job.voice, level, &labeled);
}

static int warn_labeled(void *user, const podfmt_error *warning)
{
    return pass_labeled(user, PODFMT_LEVEL_WARNING, warning);
}

/* The game is known to crash on a track's longer name, and its own files all have short ones. */
static bool admit_name(struct addition *a)
{
    size_t length = strspn(a->stem, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-");
    if (a->stem[length] == '\0' && length >= 2 && length <= LONGEST_NAME)
        return true;
    return job_fail(&a->job, PODFMT_ERROR_VALUE,
                    "\"%.40s\" cannot be the name of a %s's file, which has 2 to 8 of A to Z, 0 to "
                    "9, _ and -; --name NAME gives it another",
                    a->stem, a->shelf->noun);
}

static bool has_any_version(struct addition *a, const char *stem)
{
    bool found = false;
    for (int32_t version = FIRST_VERSION; version < VERSIONS; version++)
        found |= find_version(a, stem, version) != NULL;
    return found;
}

static bool find_places(struct addition *a)
{
    const char *like = podfmt_options_chosen(a->options, "like");
    const char *replace = podfmt_options_chosen(a->options, "replace"), *noun = a->shelf->noun;
    struct place own = find_entry(a, a->stem);
    if (own.list && same_in_any_case(own.entry.file, a->stem, SIZE_MAX))
        a->own = own;
    if (like)
        a->like = find_entry(a, like);
    if (replace)
        a->replaced = find_entry(a, replace);
    if (!job_ok(&a->job))
        return false;
    if (like && !a->like.list && !has_any_version(a, stem_of(&a->job, like)))
        error_of_choice(&a->job.error, "like", "must name a %s of the data folder, not \"%s\"",
                        noun, like);
    else if (replace && !a->replaced.list && !a->own.list)
        error_of_choice(&a->job.error, "replace", "must name a %s of the game's list, not \"%s\"",
                        noun, replace);
    else if (a->replaced.list && a->own.list &&
             (a->replaced.list != a->own.list || a->replaced.index != a->own.index))
        error_of_choice(&a->job.error, "replace", "would put %s into the list twice; leave it out",
                        a->stem);
    return addition_ok(a);
}

/* For each version, a file that the game has in it, or NULL. Returns whether there is any. Only
 * files that a list names count, and with `strictly` only in their usual folder, since the data
 * folder may also hold work in progress. */
static bool find_versions(struct addition *a, bool strictly, const char *samples[VERSIONS])
{
    const char *path;
    bool any = false;
    for (size_t i = 0; (path = podfmt_folder_name(a->game, i)) && job_ok(&a->job); i++) {
        podfmt_name_info name;
        podfmt_about_name(path, &name);
        if (name.kind != a->kind || name.version >= VERSIONS || samples[name.version] ||
            (strictly && !lies_in(path, last_part(a->shelf->folder))))
            continue;
        const char *stem = stem_of(&a->job, path);
        if (find_entry(a, stem).list)
            samples[name.version] = find_version(a, stem, name.version);
        any |= samples[name.version] != NULL;
    }
    return any;
}

/* The name of the game's car or track that is most like this one, or NULL. */
static const char *donor_stem(struct addition *a)
{
    const char *like = podfmt_options_chosen(a->options, "like");
    if (like)
        return a->like.list ? a->like.entry.file : stem_of(&a->job, like);
    return a->own.list ? a->stem : a->replaced.list ? a->replaced.entry.file : NULL;
}

static bool has_bits(const char *path, int32_t bits)
{
    podfmt_name_info name;
    podfmt_about_name(path, &name);
    return name.bits == bits;
}

/* The donor's file in `version` if that has such pixels, or else its first that has. */
static const char *donor_path(struct addition *a, int32_t version, int32_t bits)
{
    const char *stem = donor_stem(a), *found = NULL;
    for (int32_t each = FIRST_VERSION; stem && each < VERSIONS; each++) {
        const char *path = find_version(a, stem, each);
        if (path && has_bits(path, bits) && (!found || each == version))
            found = path;
    }
    return found;
}

static bool has_zero_palette(const podfmt_file *car)
{
    podfmt_picture page;
    return podfmt_get_picture(car, "textures.pages[0]", &page, NULL) == PODFMT_OK &&
           page.flags & PODFMT_PICTURE_ZERO_PALETTE;
}

/* A car's donor is for its palette, unless it needs none or has a twin of its own to give it. */
static podfmt_file *converted(struct addition *a, int32_t version, const podfmt_file *sample)
{
    int32_t bits = has_bits(a->label, 8) ? 8 : 16;
    bool is_car = a->kind == PODFMT_KIND_CAR, lacks = is_car && has_zero_palette(a->file);
    bool for_palette = is_car && (lacks ? bits == 16 && !a->job.context.twin : bits == 8);
    podfmt_file *donor = load_from_game(a, donor_path(a, version, for_palette ? 8 : bits), a->kind);
    podfmt_file *twin = donor && for_palette && has_zero_palette(donor)
                            ? load_from_game(a, donor_path(a, version, 16), a->kind)
                            : NULL;
    podfmt_options_set_twin(a->options, twin ? twin : lacks ? a->job.context.twin : NULL);
    const podfmt_file *given = donor || (is_car && bits == 8) ? donor : sample;
    podfmt_error error;
    podfmt_file *file =
        addition_ok(a) ? podfmt_convert(a->file, version, given, a->options, &error) : NULL;
    if (!file && addition_ok(a))
        job_blame(&a->job, a->label, &error);
    podfmt_options_set_twin(a->options, NULL);
    podfmt_file_free(donor);
    podfmt_file_free(twin);
    return file;
}

/* In the release of the game's own file of that version, which is at `neighbor`. */
static void add_version(struct addition *a, int32_t version, const char *neighbor)
{
    a->label =
        job_text(&a->job, "%s%s%d", a->stem, podfmt_about_kind(a->kind)->extension, (int)version);
    podfmt_file *sample = load_from_game(a, neighbor, a->kind), *file = NULL;
    const char *release =
        podfmt_release_name(podfmt_file_layout(sample ? sample : a->file)->release);
    podfmt_error error;
    if (podfmt_options_choose(a->options, "release", release, &error) ||
        podfmt_options_choose(a->options, "name", a->stem, &error))
        job_blame(&a->job, NULL, &error);
    if (addition_ok(a))
        file = converted(a, version, sample);
    if (file)
        deliver(a, file, path_beside(a, neighbor, a->shelf->folder, a->label));
    podfmt_file_free(file);
    podfmt_file_free(sample);
}

static void add(struct addition *a)
{
    if (!admit_name(a) || !load_lists(a) || !find_places(a))
        return;
    const char *samples[VERSIONS] = {0};
    bool any = find_versions(a, true, samples) || find_versions(a, false, samples);
    const struct game_list *list = store_entry(a);
    if (!list)
        return;
    for (int32_t version = FIRST_VERSION; version < VERSIONS; version++)
        if (samples[version])
            add_version(a, version, samples[version]);
    if (!any && voice_warn(&a->job.voice,
                           "the data folder has none of the %ss that its list names, so the "
                           "versions that the game uses are not known",
                           a->shelf->noun))
        add_version(a, podfmt_file_layout(a->file)->version, NULL);
    a->label = last_part(list->path);
    podfmt_error error;
    if (addition_ok(a) && podfmt_check(list->file, warn_labeled, a, &error) && job_ok(&a->job))
        job_blame(&a->job, a->label, &error);
    deliver(a, list->file, path_beside(a, list->path, "DATA/BINARY/SCRIPTS", a->label));
}

podfmt_folder *podfmt_add_to_game(podfmt_folder *game, const podfmt_file *file, const char *name,
                                  uint32_t flags, const podfmt_options *options,
                                  podfmt_error *error)
{
    if (!game || !file || !name) {
        error_null(error);
        return NULL;
    }
    struct addition a = {.game = game, .file = file, .kind = podfmt_file_layout(file)->kind};
    job_start(&a.job, options);
    a.in_place = flags & PODFMT_ADD_IN_PLACE;
    a.shelf = a.kind == PODFMT_KIND_CAR ? &cars : &tracks;
    a.stem = stem_of(&a.job, name);
    a.options = podfmt_options_copy(options);
    if (!a.options)
        job_fail(&a.job, PODFMT_ERROR_MEMORY, "out of memory");
    else if (!(podfmt_about_kind(a.kind)->traits & PODFMT_TRAIT_VERSIONS))
        job_fail(&a.job, PODFMT_ERROR_VALUE, "only a POD car or track can be added, not a %s",
                 podfmt_about_kind(a.kind)->title);
    if (job_ok(&a.job))
        a.out = podfmt_folder_new(NULL, NULL, options, &a.job.error);
    if (a.out) {
        podfmt_options_set_listener(a.options, pass_labeled, &a);
        add(&a);
    }
    for (int i = 0; i < MOST_LISTS; i++)
        podfmt_file_free(a.lists[i].file);
    podfmt_options_free(a.options);
    if (job_end(&a.job, error) == PODFMT_OK)
        return a.out;
    podfmt_folder_free(a.out);
    return NULL;
}
