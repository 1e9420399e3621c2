/* From a file's fields to JSON. */
#include "exchange/info/describe.h"

#include <math.h>
#include <stdio.h>

struct place top(const podfmt_file *file)
{
    return (struct place){.file = file};
}

struct place member(struct place record, const char *name)
{
    size_t length = strlen(record.path);
    snprintf(record.path + length, sizeof record.path - length, "%s%s", length ? "." : "", name);
    return record;
}

struct place item(struct place list, size_t index)
{
    size_t length = strlen(list.path);
    snprintf(list.path + length, sizeof list.path - length, "[%zu]", index);
    return list;
}

bool is_there(struct place place)
{
    int exists;
    return podfmt_has(place.file, place.path, &exists, NULL) == PODFMT_OK && exists;
}

size_t count_at(struct place list)
{
    size_t count;
    return podfmt_get_count(list.file, list.path, &count, NULL) == PODFMT_OK ? count : 0;
}

int64_t int_at(struct place number)
{
    int64_t value;
    return podfmt_get_int(number.file, number.path, &value, NULL) == PODFMT_OK ? value : 0;
}

int64_t triangles_at(struct place mesh)
{
    const podfmt_face *faces;
    size_t count;
    int64_t triangles = 0;
    if (podfmt_get_faces(mesh.file, member(mesh, "faces").path, &faces, &count, NULL) != PODFMT_OK)
        return 0;
    for (size_t i = 0; i < count; i++)
        triangles += faces[i].corner_count - 2;
    return triangles;
}

struct putting {
    struct json_writer *w;
    const char *key;
    const podfmt_file *file;
};

/* Opens the record of an annotated value. */
static void annotate(struct json_writer *w, const char *key, const podfmt_file *file,
                     const char *path)
{
    podfmt_field_info info;
    podfmt_about_field(file, path, &info, NULL);
    json_open_record(w, key);
    json_put_text(w, "path", path);
    json_put_text(w, "label", info.label);
    json_put_text(w, "unit", info.unit);
    json_put_text(w, "hint", info.hint);
}

static void put_leaf(struct json_writer *w, const char *key, const podfmt_field *field)
{
    if (field->type == PODFMT_TYPE_STR || field->type == PODFMT_TYPE_CHARS)
        json_put_text(w, key, field->text);
    else if (field->type == PODFMT_TYPE_FX)
        json_put_real(w, key, fx_text((podfmt_fx)field->integer));
    else if (field->type != PODFMT_TYPE_F32)
        json_put_int(w, key, field->integer);
    else if (isfinite(field->real))
        json_put_real(w, key, f32_text((float)field->real));
    else
        json_put(w, key, "null");
}

static int put_field(void *user, const podfmt_field *field)
{
    const struct putting *putting = user;
    struct json_writer *w = putting->w;
    if (field->type == PODFMT_TYPE_LIST) {
        json_open_list(w, putting->key);
        podfmt_visit(putting->file, field->path, PODFMT_VISIT_MEMBERS, put_field, user, NULL);
        json_close(w);
    } else if (is_annotated(w)) {
        annotate(w, putting->key, putting->file, field->path);
        put_leaf(w, "value", field);
        json_close(w);
    } else {
        put_leaf(w, putting->key, field);
    }
    return 0;
}

void put_value(struct json_writer *w, const char *key, struct place place)
{
    if (podfmt_visit(place.file, place.path, PODFMT_VISIT_ITSELF, put_field,
                     &(struct putting){w, key, place.file}, NULL))
        json_put(w, key, "null");
}

void put_fields(struct json_writer *w, struct place record, const char *names)
{
    while (*names) {
        char name[32];
        size_t length = strcspn(names, " ");
        snprintf(name, sizeof name, "%.*s", (int)length, names);
        put_value(w, name, member(record, name));
        names += length + strspn(names + length, " ");
    }
}

void put_name(struct json_writer *w, const char *key, struct place number, const char *const *names,
              size_t count)
{
    int64_t value = int_at(number);
    if (!is_annotated(w)) {
        bool named = value >= 0 && (uint64_t)value < count && names[value];
        const struct number_text digits = int_text(value);
        json_put_text(w, key, named ? names[value] : digits.text);
        return;
    }
    annotate(w, key, number.file, number.path);
    json_put_int(w, "value", value);
    json_open_list(w, "names");
    for (size_t i = 0; i < count; i++)
        json_put_text(w, NULL, names[i] ? names[i] : "");
    json_close(w);
    json_close(w);
}

void put_flag(struct json_writer *w, const char *key, struct place flags, int64_t bit)
{
    if (!is_annotated(w)) {
        json_put_bool(w, key, int_at(flags) & bit);
        return;
    }
    annotate(w, key, flags.file, flags.path);
    json_put_int(w, "value", int_at(flags));
    json_put_int(w, "bit", bit);
    json_close(w);
}

void put_item_name(struct json_writer *w, const char *key, struct place place)
{
    podfmt_field_info info;
    bool known = podfmt_about_field(place.file, place.path, &info, NULL) == PODFMT_OK;
    char name[32];
    snprintf(name, sizeof name, "%s", known ? info.item_name : "");
    for (char *space = name; (space = strchr(space, ' '));)
        *space = '_';
    json_put_text(w, key, name);
}

void put_rounded(struct json_writer *w, const char *key, double number)
{
    if (isfinite(number))
        json_put_real(w, key, real_text(number, 3));
    else
        json_put(w, key, "null");
}
