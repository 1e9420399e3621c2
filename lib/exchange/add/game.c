/* The files of a game's folder, which may have any letter case and start at any level. */
#include "exchange/add/addition.h"

#include "core/words.h"
#include "exchange/folder.h"

#include <string.h>

static const char *last_part_before(const char *path, size_t end)
{
    const char *part = path + end;
    while (part > path && part[-1] != '/' && part[-1] != '\\')
        part--;
    return part;
}

const char *last_part(const char *path)
{
    return last_part_before(path, strlen(path));
}

const char *stem_of(struct job *job, const char *path)
{
    const char *name = last_part(path), *dot = strrchr(name, '.');
    size_t length = dot ? (size_t)(dot - name) : strlen(name);
    char *stem = pool_take(&job->pool, length + 1, 1);
    for (size_t i = 0; stem && i < length; i++)
        stem[i] = (char)(name[i] >= 'a' && name[i] <= 'z' ? name[i] - 'a' + 'A' : name[i]);
    return stem ? stem : "";
}

bool lies_in(const char *path, const char *folder)
{
    size_t end = (size_t)(last_part(path) - path), length = strlen(folder);
    return end > length && last_part_before(path, end - 1) == path + end - 1 - length &&
           same_in_any_case(path + end - 1 - length, folder, length);
}

/* A copy that lies about in the folder ranks below the file in its usual place. */
static size_t rank_of(const struct addition *a, const char *path)
{
    size_t depth = 0;
    for (const char *at = path; *at; at++)
        depth += *at == '/';
    bool is_usual = lies_in(path, "SCRIPTS") || lies_in(path, last_part(a->shelf->folder));
    return is_usual ? depth : SIZE_MAX / 2 + depth;
}

const char *find_in_game(const struct addition *a, const char *name)
{
    const char *best = NULL, *path;
    for (size_t i = 0; (path = podfmt_folder_name(a->game, i)); i++)
        if (same_in_any_case(last_part(path), name, SIZE_MAX) &&
            (!best || rank_of(a, path) < rank_of(a, best)))
            best = path;
    return best;
}

const char *find_version(struct addition *a, const char *stem, int32_t version)
{
    const char *extension = podfmt_about_kind(a->kind)->extension;
    return find_in_game(a, job_text(&a->job, "%s%s%d", stem, extension, (int)version));
}

podfmt_file *load_from_game(struct addition *a, const char *path, podfmt_kind kind)
{
    size_t size;
    const uint8_t *data = path && addition_ok(a) ? job_read(&a->job, a->game, path, &size) : NULL;
    if (!data)
        return NULL;
    podfmt_error error;
    podfmt_options_set_name(a->options, path);
    podfmt_file *file = podfmt_load_memory(data, size, a->options, &error);
    if (!file) {
        job_blame(&a->job, path, &error);
    } else if (podfmt_file_layout(file)->kind != kind) {
        job_fail(&a->job, PODFMT_ERROR_VALUE, "%s: this is not a %s", path,
                 podfmt_about_kind(kind)->title);
        podfmt_file_free(file);
        return NULL;
    }
    return file;
}

/* `usual`, with as many of its last parts as the neighbor's folder ends in spelled as there. So the
 * result merges with the game's folder also where letter case counts. */
static const char *respelled(struct job *job, const char *usual, const char *neighbor)
{
    size_t length = strlen(usual), end = (size_t)(last_part(neighbor) - neighbor);
    for (size_t start = 0; start < length; start += strcspn(usual + start, "/") + 1) {
        size_t size = length - start + 1;
        if (size > end || (size < end && neighbor[end - size - 1] != '/'))
            continue;
        if (same_in_any_case(neighbor + end - size, usual + start, size - 1))
            return job_text(job, "%.*s%.*s", (int)start, usual, (int)size, neighbor + end - size);
    }
    return job_text(job, "%s/", usual);
}

static const char *in_small_letters(struct job *job, const char *name)
{
    char *small = pool_take(&job->pool, strlen(name) + 1, 1);
    for (size_t i = 0; small && name[i]; i++)
        small[i] = small_letter(name[i]);
    return small ? small : "";
}

const char *path_beside(struct addition *a, const char *neighbor, const char *usual,
                        const char *name)
{
    struct job *job = &a->job;
    if (!neighbor)
        return job_text(job, "%s/%s", usual, name);
    const char *folder = job_text(job, "%.*s", (int)(last_part(neighbor) - neighbor), neighbor);
    size_t old = folder_find(a->game, job_text(job, "%s%s", folder, name));
    if (old != SIZE_MAX)
        name = last_part(podfmt_folder_name(a->game, old));
    else if (!strpbrk(last_part(neighbor), "ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
        name = in_small_letters(job, name);
    return job_text(job, "%s%s", a->in_place ? folder : respelled(job, usual, neighbor), name);
}

/* An earlier backup may be the only one of the game's own file, so none is replaced. */
static bool back_up(struct addition *a, const char *path)
{
    struct job *job = &a->job;
    const char *backup = job_text(job, "%s.bak", path);
    for (unsigned n = 2; job_ok(job) && folder_find(a->game, backup) != SIZE_MAX; n++)
        backup = job_text(job, "%s.bak%u", path, n);
    size_t size;
    const uint8_t *data = job_read(job, a->game, path, &size);
    struct buffer copy = {.job = job};
    if (data)
        buffer_add(&copy, data, size);
    return data && buffer_into_folder(&copy, a->out, backup) &&
           voice_note(&job->voice, "the old %s is kept as %s", last_part(path), backup);
}

bool deliver(struct addition *a, const podfmt_file *file, const char *path)
{
    if (!addition_ok(a) ||
        (a->in_place && folder_find(a->game, path) != SIZE_MAX && !back_up(a, path)))
        return false;
    struct buffer saved = {.job = &a->job};
    podfmt_error error;
    if (podfmt_save_stream(file, buffer_write, &saved, &error) != PODFMT_OK)
        return job_ok(&a->job) && job_blame(&a->job, path, &error);
    return buffer_into_folder(&saved, a->out, path);
}
