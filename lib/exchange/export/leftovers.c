/* The files of an imported folder that nothing has taken. */
#include "core/words.h"
#include "exchange/export/exported.h"
#include "exchange/folder.h"
#include "exchange/writing/writers.h"

static const char *extension_of(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot ? dot : name + strlen(name);
}

/* 1 for a picture, 2 for a sound and so on; 0 for an editor's own file, a backup, a game file, and
 * what lies in a subfolder. */
static size_t medium_of(const char *name)
{
    static const char *const media[] = {".png,.jpg,.jpeg,.bmp,.gif,.tga,.tif,.webp",
                                        ".wav,.mp3,.ogg,.flac,.aif,.aiff",
                                        ".glb,.gltf,.obj,.fbx,.dae,.stl", ".txt", ".json"};
    const char *extension = extension_of(name);
    for (size_t i = 0; name[0] != '.' && !strchr(name, '/') && i < COUNT_OF(media); i++)
        if (word_index((struct word){extension, (int)strlen(extension)}, media[i]) >= 0)
            return i + 1;
    return 0;
}

/* The exported file that a stray one seems to stand for: one that is gone, or one that differs from
 * it only in its extension and has no edit of its own. */
static const char *meant_for(struct exported *e, const char *stray)
{
    const struct text_set *files = &e->manifest.files;
    const char *gone = NULL;
    size_t stem = (size_t)(extension_of(stray) - stray) + 1;
    pool_work(&e->job.pool, files->count);
    for (uint32_t i = 0; i < files->count && job_ok(&e->job); i++) {
        const char *name = files->entries[i].text;
        if (medium_of(name) != medium_of(stray) || is_guide(name))
            continue;
        if (same_in_any_case(name, stray, stem) && file_state(e, name) != FILE_CHANGED)
            return name;
        if (!gone && folder_find(e->folder, name) >= e->listed)
            gone = name;
    }
    return gone;
}

static void check_exported(struct exported *e, const char *name)
{
    size_t index = folder_find(e->folder, name);
    if (index >= e->listed || (e->asked[index] && !is_guide(name)) || !is_changed(e, name))
        return;
    if (is_guide(name))
        voice_warn(&e->job.voice, "%s: it is only a guide, and is not applied: %s",
                   as_spelled(e, name),
                   podfmt_about_kind(e->manifest.layout.kind)->traits & PODFMT_TRAIT_LAYERS
                       ? "a skin or a texture is no part of a VOB"
                       : "paint the page's own PNG");
    else
        job_refuse(&e->job, PODFMT_ERROR_VALUE,
                   "%s: it was changed, but the file that " MANIFEST_NAME
                   " describes has no place for it; move it out of the folder",
                   as_spelled(e, name));
}

void check_leftovers(struct exported *e)
{
    for (uint32_t i = 0; i < e->manifest.files.count; i++)
        check_exported(e, e->manifest.files.entries[i].text);
    for (size_t i = 0; i < e->listed; i++) {
        const char *stray = podfmt_folder_name(e->folder, i);
        if (e->asked[i] || !medium_of(stray))
            continue;
        const char *meant = meant_for(e, stray);
        if (meant)
            job_refuse(&e->job, PODFMT_ERROR_VALUE,
                       "%s: import does not read this name; save it as %s, or move it out of the "
                       "folder",
                       stray, meant);
        else
            voice_warn(&e->job.voice, "%s: it is no part of the export, and is not applied", stray);
    }
}
