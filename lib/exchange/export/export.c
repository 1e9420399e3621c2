#include "core/words.h"
#include "exchange/export/exported.h"

enum {
    JSON_PER_BYTE = 9 /* a little more than the formats take that have most fields */
};

static bool is_chosen(const struct job *job, const char *name, const char *words)
{
    const char *text = podfmt_options_chosen(job->options, name);
    return text && word_index(next_word(&text), words) >= 0;
}

static void take_other_versions(struct exported *e)
{
    const char *names = podfmt_options_chosen(e->job.options, "other-versions");
    for (size_t size; names && *names; names += size + (names[size] == '/')) {
        size = strcspn(names, "/");
        text_set_add(&e->manifest.other_versions, names, size);
    }
}

static bool take_choices(struct exported *e, const podfmt_file *file)
{
    struct manifest *manifest = &e->manifest;
    struct job *job = &e->job;
    podfmt_layers layers;
    podfmt_error error;
    if (podfmt_get_layers(file, job->options, &layers, &error))
        return job_blame(job, NULL, &error);
    uint32_t traits = podfmt_about_kind(manifest->layout.kind)->traits;
    const char *show = podfmt_options_chosen(job->options, "show");
    manifest->format = is_chosen(job, "format", "obj") ? MODEL_OBJ : MODEL_GLB;
    manifest->layers = layers.chosen;
    manifest->lod = traits & PODFMT_TRAIT_LAYERS ? job->context.lod : 0;
    manifest->show = traits & PODFMT_TRAIT_COURSE && show && *show ? show : NULL;
    manifest->has_palette =
        job->context.twin &&
        !podfmt_recover_palette(file, job->context.twin, (uint8_t *)manifest->palette, NULL);
    take_other_versions(e);
    return true;
}

/* Room that is not used costs nothing, while growing would hold the text twice. */
static void add_manifest(struct exported *e, const podfmt_file *file, uint64_t file_size)
{
    struct buffer text = {.job = &e->job};
    uint64_t expected = JSON_PER_BYTE * file_size + 1,
             left = e->job.arena.limit - e->job.arena.held;
    buffer_reserve(&text, expected < left / 4 ? expected : left / 4);
    write_manifest(&e->manifest, file, &text);
    buffer_into_folder(&text, e->folder, MANIFEST_NAME);
}

podfmt_folder *podfmt_export(const podfmt_file *file, const podfmt_options *options,
                             podfmt_error *error)
{
    if (!file)
        error_null(error);
    podfmt_folder *folder = file ? podfmt_folder_new(NULL, NULL, options, error) : NULL;
    if (!folder)
        return NULL;
    struct exported e;
    uint64_t size;
    exported_start(&e, folder, options);
    e.manifest.layout = *podfmt_file_layout(file);
    e.manifest.original = file_checksum(&e.job, file, &size);
    job_allow(&e.job, size);
    exported_limit(&e, size);
    const struct voice *voice = &e.job.voice;
    if (take_choices(&e, file) && voice_progress(voice, "writing pictures", 0) &&
        export_pictures(&e, file) && export_sounds(&e, file) && export_text(&e, file) &&
        voice_progress(voice, "writing models", 0.3) && export_models(&e, file) &&
        voice_progress(voice, "writing " MANIFEST_NAME, 0.7))
        add_manifest(&e, file, size);
    if (job_end(&e.job, error) == PODFMT_OK)
        return folder;
    podfmt_folder_free(folder);
    return NULL;
}
