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
    const char *const *item_names;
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
    getting->item_names = series ? series->names : NULL;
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
    getting->item_names = NULL;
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

struct gathering {
    double *numbers;
    size_t capacity, count;
};

static int gather_number(void *user, const podfmt_field *field)
{
    struct gathering *gathering = user;
    if (number_size(field->type) && gathering->count++ < gathering->capacity)
        gathering->numbers[gathering->count - 1] = field->real;
    return 0;
}

podfmt_status podfmt_get_numbers(const podfmt_file *file, const char *path, double *numbers,
                                 size_t capacity, size_t *count, podfmt_error *error)
{
    if (!count)
        return error_null(error);
    struct gathering gathering = {.capacity = numbers ? capacity : 0};
    gathering.numbers = numbers;
    podfmt_status status =
        podfmt_visit(file, path, PODFMT_VISIT_LEAVES, gather_number, &gathering, error);
    *count = gathering.count;
    if (status || !numbers || gathering.count <= capacity)
        return status;
    return error_at(error, PODFMT_ERROR_ARGUMENT, path,
                    "%shas %zu number%s, and the buffer has room for %zu", *path ? "" : "the file ",
                    gathering.count, plural(gathering.count), capacity);
}

/* Whether the names of `path`, without its indexes, are those that `names` joins with dots. */
static bool has_names(const struct path *path, const char *names)
{
    for (const struct step *step = path->steps; step < path->steps + path->depth; step++) {
        size_t size = strcspn(names, ".");
        if (!step->name)
            continue;
        if (strncmp(step->name, names, size) != 0 || step->name[size])
            return false;
        names += size + (names[size] == '.');
    }
    return !*names;
}

podfmt_status podfmt_about_field(const podfmt_file *file, const char *path, podfmt_field_info *info,
                                 podfmt_error *error)
{
    if (!info)
        return error_null(error);
    struct getting got;
    *info = (podfmt_field_info){"", "", "", ""};
    podfmt_status status = get(&got, file, path, PODFMT_TYPE_U8, PODFMT_TYPE_RECORD, "", error);
    if (status || got.v.target.depth == 0)
        return status;
    bool is_item = !got.v.target.steps[got.v.target.depth - 1].name;
    if (is_item && got.v.item_name)
        info->item_name = got.v.item_name;
    if (is_item && got.field.type == PODFMT_TYPE_RECORD)
        return PODFMT_OK;
    for (const struct label *row = file->format->labels; row && row->names; row++)
        if (has_names(&got.v.target, row->names))
            *info = (podfmt_field_info){info->item_name, row->label, row->unit, row->hint};
    return PODFMT_OK;
}

/* What a wrong path is told */

static int name_member(void *error, const podfmt_field *field)
{
    const char *dot = strrchr(field->path, '.'), *message = ((podfmt_error *)error)->message;
    bool is_first = message[strlen(message) - 1] == ':';
    error_append(error, "%s %s", is_first ? "" : ",", dot ? dot + 1 : field->path);
    return 0;
}

static void name_items(const char *const *names, uint32_t count, podfmt_error *error)
{
    for (uint32_t i = 0; names && i < count; i++) {
        error_append(error, "%s", i ? ", " : ", which are named ");
        for (const char *letter = names[i]; *letter; letter++)
            error_append(error, "%c", *letter == ' ' ? '_' : *letter);
    }
}

void explain_missing(const podfmt_file *file, const struct path *target, uint32_t reached,
                     podfmt_error *error)
{
    char parent[PATH_SIZE];
    path_spell(target->steps, reached, NULL, parent);
    struct getting got;
    get(&got, file, parent, PODFMT_TYPE_U8, PODFMT_TYPE_RECORD, "", NULL);

    error_at(error, PODFMT_ERROR_PATH, target->text, "does not exist; %s%s ", reached ? "" : "the ",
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
        name_items(got.item_names, got.field.size, error);
    }
}
