#include "core/words.h"
#include "exchange/export/model.h"
#include "exchange/folder.h"

static podfmt_file *build(struct exported *e)
{
    struct job *job = &e->job;
    e->listed = folder_count(e->folder);
    e->asked = job_take(job, e->listed, sizeof *e->asked);
    if (folder_find(e->folder, MANIFEST_NAME) == SIZE_MAX)
        job_refuse(job, PODFMT_ERROR_PATH,
                   "there is no " MANIFEST_NAME " in the folder, so no export wrote it, or the "
                   "last one was cut short");
    size_t size = 0;
    const char *text = job_goes_well(job) ? file_text(e, MANIFEST_NAME, &size) : NULL;
    if (!text)
        return NULL;
    exported_limit(e, size);
    voice_progress(&job->voice, "reading " MANIFEST_NAME, 0);
    struct json fields = parse_manifest(job, text, size, &e->manifest);
    podfmt_file *file = json_type(fields) ? read_fields(job, fields, &e->manifest.layout) : NULL;
    json_free(fields);
    job_name_shortage(job, MANIFEST_NAME);
    return file;
}

static bool is_original(struct exported *e, const podfmt_file *file)
{
    uint64_t size;
    return e->manifest.has_original && file_checksum(&e->job, file, &size) == e->manifest.original;
}

/* Whether the caller has named it among those that it sees to itself. */
static bool is_seen_to(const struct exported *e, const char *name)
{
    const char *names = podfmt_options_chosen(e->job.options, "other-versions");
    for (size_t size; names && *names; names += size + (names[size] == '/')) {
        size = strcspn(names, "/");
        if (word_is((struct word){names, (int)size}, name))
            return true;
    }
    return false;
}

static void tell_changes(struct exported *e)
{
    const struct text_set *versions = &e->manifest.other_versions;
    const char *const *applied = e->applied.items;
    for (uint32_t i = 0; i < e->applied.count; i++)
        voice_note(&e->job.voice, "applied %s", applied[i]);
    for (uint32_t i = 0; i < versions->count; i++)
        if (!is_seen_to(e, versions->entries[i].text))
            voice_warn(&e->job.voice,
                       "%s is another version of the exported %s, and may still hold the old "
                       "content",
                       versions->entries[i].text, podfmt_kind_name(e->manifest.layout.kind));
}

static void apply_files(struct exported *e, podfmt_file *file)
{
    bool changed_fields = !is_original(e, file);
    if (changed_fields)
        note_applied(e,
                     e->manifest.has_original ? MANIFEST_NAME ": changed fields" : MANIFEST_NAME);
    voice_progress(&e->job.voice, "applying models", 0.5);
    if (!is_track(e))
        import_models(e, file);
    voice_progress(&e->job.voice, "applying pictures", 0.8);
    import_pictures(e, file);
    if (is_track(e))
        import_track_model(e, file, changed_fields);
    import_sounds(e, file);
    import_text(e, file);
    if (job_goes_well(&e->job))
        check_leftovers(e);
    if (job_goes_well(&e->job) && e->applied.count > 0 && !is_original(e, file))
        tell_changes(e);
}

podfmt_file *podfmt_import(podfmt_folder *folder, const podfmt_options *options,
                           podfmt_error *error)
{
    if (!folder) {
        error_null(error);
        return NULL;
    }
    struct exported e;
    exported_start(&e, folder, options);
    podfmt_file *file = build(&e);
    if (file)
        apply_files(&e, file);
    if (job_end(&e.job, error) == PODFMT_OK)
        return file;
    podfmt_file_free(file);
    return NULL;
}
