#include "exchange/reading/model.h"

#include "core/words.h"

#include <inttypes.h>
#include <string.h>

enum {
    STEP_WORK = 8 /* in bytes of the limit */
};

bool model_fail(struct model *model, podfmt_status code, const char *format, ...)
{
    podfmt_error cause;
    va_list arguments;
    va_start(arguments, format);
    error_at_v(&cause, code, "", format, arguments);
    va_end(arguments);
    return job_fail(model->job, code, "%s: %s", model->name, cause.message);
}

bool model_damaged(struct model *model, const char *format, ...)
{
    podfmt_error cause;
    va_list arguments;
    va_start(arguments, format);
    error_at_v(&cause, PODFMT_ERROR_DAMAGED, "", format, arguments);
    va_end(arguments);
    return model_fail(model, PODFMT_ERROR_DAMAGED, "cannot read the model: %s", cause.message);
}

bool model_work(struct model *model, uint64_t steps)
{
    return pool_work(&model->job->pool, STEP_WORK * steps);
}

void model_progress(struct model *model, double done)
{
    voice_progress(&model->job->voice, "reading the model", done);
}

void model_notice(struct model *model, enum oddity oddity, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (model->oddities[oddity].count++ == 0)
        error_at_v(&model->oddities[oddity].first, PODFMT_ERROR_VALUE, "", format, arguments);
    va_end(arguments);
}

void model_warn_of_oddities(struct model *model)
{
    for (size_t i = 0; i < ODDITY_COUNT; i++) {
        uint32_t count = model->oddities[i].count;
        const char *first = model->oddities[i].first.message;
        if (count == 1)
            voice_warn(&model->job->voice, "%s: %s", model->name, first);
        else if (count > 1)
            voice_warn(&model->job->voice, "%s: %s (and %" PRIu32 " more like it)", model->name,
                       first, count - 1);
    }
}

const char *model_text(struct model *model, const char *text, size_t size)
{
    char *copy = pool_take(&model->job->pool, (uint64_t)size + 1, 2), *to = copy;
    for (size_t at = 0; copy && at < size;) {
        uint32_t letter;
        size_t length = text_next(text + at, size - at, &letter);
        if (length) {
            memcpy(to, text + at, length);
            to += length;
            at += length;
        } else {
            *to++ = (char)(0xC0 | (uint8_t)text[at] >> 6);
            *to++ = (char)(0x80 | (text[at++] & 0x3F));
        }
    }
    return copy ? copy : "";
}

const char *shown_name(const char *name)
{
    return *name ? name : "a node without a name";
}

const char *path_below(struct model *model, const char *path, const char *name)
{
    size_t start = strlen(path), end = start + strlen(name);
    char *below = pool_take(&model->job->pool, (uint64_t)end + 2, 1);
    if (!below)
        return "";
    memcpy(below, path, start + 1);
    for (size_t i = start; i < end; i++)
        below[i] = (char)(name[i - start] == '/' ? '_' : name[i - start]);
    below[end] = '/';
    return below;
}

podfmt_material material_named(const char *name)
{
    return (podfmt_material){.name = name, .texture = "", .color = {1, 1, 1, 0}, .image = -1};
}

float given_alpha(double alpha)
{
    return (float)clamp(alpha, 1.0 / 255, 1);
}

uint32_t model_keep_material(struct model *model, const podfmt_material *material)
{
    uint32_t index = model->materials.count;
    pool_push(&model->job->pool, &model->materials, material, sizeof *material);
    return index;
}

uint32_t model_blank_material(struct model *model)
{
    const podfmt_material blank = material_named("");
    if (!model->blank_material)
        model->blank_material = model_keep_material(model, &blank) + 1;
    return model->blank_material - 1;
}
