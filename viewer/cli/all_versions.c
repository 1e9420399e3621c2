#include "cli/all_versions.h"

#include "cli/data.h"
#include "cli/extension.h"
#include "cli/input.h"
#include "cli/output.h"
#include "cli/path.h"
#include "cli/print.h"
#include "cli/recorded.h"

#include <stdlib.h>

/* A name is looked for beside OUT, and then as any NAME is. */
static char *find_recorded(struct call *call, const char *name, const char *out)
{
    char *folder = folder_of(out), *beside = join_path(folder, base_name(name)), *why = NULL;
    char *path =
        path_exists(beside) ? copy_text(beside) : try_find_name(call, base_name(name), &why);
    if (!path) {
        fail("%s, another version of the exported file: %s", name, why);
        free(why);
    }
    free(beside);
    free(folder);
    return path;
}

static enum status find_sources(struct call *call, const struct disk_folder *folder,
                                const char *out, struct texts *sources)
{
    *sources = other_versions(out, about_name(out).kind);
    json_t *names = sources->count ? NULL : recorded(folder, "other_versions");
    enum status status = STATUS_OK;
    for (size_t i = 0; status == STATUS_OK && i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        char *path = name && about_name(name).version ? find_recorded(call, name, out) : NULL;
        if (path)
            add_text(sources, path);
        else if (name && about_name(name).version)
            status = STATUS_FAILED;
    }
    json_decref(names);
    return status;
}

enum status find_versions(struct call *call, const struct disk_folder *folder, const char *out,
                          struct versions *versions)
{
    *versions = (struct versions){0};
    if (!about_name(out).version)
        return wrong_call(call, "--all-versions needs the name of a POD car or track as OUT, such "
                                "as SCORP.BV4");
    enum status status = find_sources(call, folder, out, &versions->sources);
    if (status == STATUS_OK && versions->sources.count == 0)
        return fail("--all-versions: no other version lies beside %s, or lay beside the exported "
                    "file; 'pod-viewer convert' makes one",
                    out);
    for (size_t i = 0; status == STATUS_OK && i < versions->sources.count; i++) {
        const char *source = versions->sources.items[i];
        char *path =
            format_text("%.*s%s", (int)(extension_of(out) - out), out, extension_of(source));
        add_text(&versions->outs, copy_text(same_name(path, source) ? source : path));
        free(path);
        if (path_exists(versions->outs.items[i]) && !option(call, "force"))
            status = refuse_to_replace(versions->outs.items[i]);
    }
    return status;
}

/* The version that was exported, as it still lies beside another. Free it. */
static char *original_beside(const char *other, const podfmt_layout *layout)
{
    struct texts paths = other_versions(other, layout->kind);
    char *found = NULL;
    for (size_t i = 0; !found && i < paths.count; i++)
        if (about_name(paths.items[i]).version == layout->version)
            found = copy_text(paths.items[i]);
    free_texts(&paths);
    return found;
}

static podfmt_file *carry(const struct call *call, const podfmt_file *edited, const char *source)
{
    char *path = original_beside(source, podfmt_file_layout(edited));
    struct input original = {0}, other = {0};
    podfmt_file *carried = NULL;
    podfmt_error error;
    if (!path) {
        fail("%s: the exported version must lie beside it, to tell the edits by", source);
    } else if (!try_load_input(call, path, &original, &error)) {
        fail_with(path, &error);
    } else {
        print_messages(call->options, source);
        if (try_load_input(call, source, &other, &error))
            carried = podfmt_carry_edits(original.file, edited, other.file, call->options, &error);
        if (!carried)
            fail_with(source, &error);
    }
    close_input(&original);
    close_input(&other);
    free(path);
    return carried;
}

enum status carry_to_versions(const struct call *call, const podfmt_file *edited,
                              struct versions *versions)
{
    versions->files = allocate(versions->sources.count, sizeof(podfmt_file *));
    for (size_t i = 0; i < versions->sources.count; i++)
        if (!(versions->files[i] = carry(call, edited, versions->sources.items[i])))
            return STATUS_FAILED;
    return STATUS_OK;
}

enum status save_versions(const struct call *call, const struct versions *versions)
{
    enum status status = STATUS_OK;
    for (size_t i = 0; status == STATUS_OK && i < versions->outs.count; i++) {
        status = save_one_version(call, versions->files[i], versions->outs.items[i]);
        if (status == STATUS_OK)
            print_line("%s: written, with the same changes", versions->outs.items[i]);
    }
    return status;
}

void free_versions(struct versions *versions)
{
    for (size_t i = 0; versions->files && i < versions->sources.count; i++)
        podfmt_file_free(versions->files[i]);
    free(versions->files);
    free_texts(&versions->sources);
    free_texts(&versions->outs);
}
