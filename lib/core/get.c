/* Getting one field by its path, and what a wrong path is told. */
#include "core/slot.h"
#include "core/visit.h"
#include <inttypes.h>

struct getting {
    struct visit v;
    podfmt_field field;
    char text[PODFMT_TEXT_SIZE];
    uint32_t first_type, last_type;
    const char *wanted;
};

static void finish_getting(struct getting *getting)
{
    uint32_t type = getting->field.type;
    if (type < getting->first_type || type > getting->last_type)
        fail_type(&getting->v.w, type, getting->wanted);
    visit_done(&getting->v);
}

static void get_slot(struct visit *v, const struct slot *slot)
{
    struct getting *getting = (struct getting *)v;
    slot_describe(&v->w, slot, &getting->field, getting->text);
    finish_getting(getting);
}

static bool get_group(struct visit *v, const struct series *series)
{
    struct getting *getting = (struct getting *)v;
    getting->field = visit_describe_group(series);
    finish_getting(getting);
    return false;
}

/* Gets the field at `path`, if its type is one of those from `first_type` to `last_type`. */
static podfmt_status get(struct getting *getting, const podfmt_file *file, const char *path,
                         uint32_t first_type, uint32_t last_type, const char *wanted,
                         podfmt_error *error)
{
    podfmt_error failure;
    getting->field = (podfmt_field){.text = ""};
    getting->first_type = first_type;
    getting->last_type = last_type;
    getting->wanted = wanted;
    if (visit_start(&getting->v, file, path, &failure)) {
        getting->v.on_slot = get_slot;
        getting->v.on_group = get_group;
        visit_run(&getting->v);
    }
    return error_pass(error, &failure);
}

podfmt_status podfmt_get_int(const podfmt_file *file, const char *path, int64_t *value,
                             podfmt_error *error)
{
    if (!value)
        return error_null(error);
    struct getting got;
    podfmt_status status =
        get(&got, file, path, PODFMT_TYPE_U8, PODFMT_TYPE_I32, "an integer", error);
    if (!status)
        *value = got.field.integer;
    return status;
}

podfmt_status podfmt_get_real(const podfmt_file *file, const char *path, double *value,
                              podfmt_error *error)
{
    if (!value)
        return error_null(error);
    struct getting got;
    podfmt_status status =
        get(&got, file, path, PODFMT_TYPE_U8, PODFMT_TYPE_F32, "a number", error);
    if (!status)
        *value = got.field.real;
    return status;
}

podfmt_status podfmt_get_text(const podfmt_file *file, const char *path, char *text,
                              size_t capacity, podfmt_error *error)
{
    if (!text)
        return error_null(error);
    struct getting got;
    podfmt_status status = get(&got, file, path, PODFMT_TYPE_STR, PODFMT_TYPE_CHARS, "text", error);
    if (status)
        return status;
    size_t size = (size_t)got.field.text_size + 1;
    if (size > capacity)
        return error_at(error, PODFMT_ERROR_ARGUMENT, path,
                        "needs %zu bytes, and the buffer has room for %zu", size, capacity);
    memcpy(text, got.field.text, size);
    return PODFMT_OK;
}

podfmt_status podfmt_get_bytes(const podfmt_file *file, const char *path, const uint8_t **bytes,
                               size_t *size, podfmt_error *error)
{
    if (!bytes || !size)
        return error_null(error);
    struct getting got;
    podfmt_status status =
        get(&got, file, path, PODFMT_TYPE_CHARS, PODFMT_TYPE_BYTES, "bytes", error);
    if (!status) {
        *bytes = got.field.bytes;
        *size = got.field.size;
    }
    return status;
}

podfmt_status podfmt_get_count(const podfmt_file *file, const char *path, size_t *count,
                               podfmt_error *error)
{
    if (!count)
        return error_null(error);
    struct getting got;
    podfmt_status status =
        get(&got, file, path, PODFMT_TYPE_LIST, PODFMT_TYPE_LIST, "a list", error);
    if (!status)
        *count = got.field.size;
    return status;
}

/* What a wrong path is told */

static int name_member(void *error, const podfmt_field *field)
{
    const char *dot = strrchr(field->path, '.'), *message = ((podfmt_error *)error)->message;
    bool is_first = message[strlen(message) - 1] == ':';
    error_append(error, "%s %s", is_first ? "" : ",", dot ? dot + 1 : field->path);
    return 0;
}

void explain_missing(const podfmt_file *file, const struct path *target, uint32_t reached,
                     podfmt_error *error)
{
    /* A target was parsed from under PATH_SIZE bytes, and is spelled no longer. */
    char whole[PATH_SIZE], parent[PATH_SIZE];
    path_spell(target->steps, target->depth, NULL, whole);
    path_spell(target->steps, reached, NULL, parent);
    struct getting got;
    get(&got, file, parent, PODFMT_TYPE_U8, PODFMT_TYPE_RECORD, "", NULL);

    error_at(error, PODFMT_ERROR_PATH, whole, "does not exist; %s%s ", reached ? "" : "the ",
             reached ? parent : file->format->noun);
    if (got.field.type == PODFMT_TYPE_RECORD) {
        error_append(error, "has:");
        podfmt_visit(file, parent, PODFMT_VISIT_MEMBERS, name_member, error, NULL);
    } else if (got.field.type != PODFMT_TYPE_LIST) {
        error_append(error, "is a single field");
    } else if (got.field.size == 0) {
        error_append(error, "is an empty list");
    } else {
        error_append(error, "is a list with the items [0] to [%" PRIu32 "]", got.field.size - 1);
    }
}
