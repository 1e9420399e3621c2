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

static int put_field(void *user, const podfmt_field *field)
{
    const struct putting *putting = user;
    struct json_writer *w = putting->w;
    if (field->type == PODFMT_TYPE_LIST) {
        json_open_list(w, putting->key);
        podfmt_visit(putting->file, field->path, PODFMT_VISIT_MEMBERS, put_field, user, NULL);
        json_close(w);
    } else if (field->type == PODFMT_TYPE_STR || field->type == PODFMT_TYPE_CHARS) {
        json_put_text(w, putting->key, field->text);
    } else if (field->type == PODFMT_TYPE_FX) {
        json_put_real(w, putting->key, fx_text((podfmt_fx)field->integer));
    } else if (field->type != PODFMT_TYPE_F32) {
        json_put_int(w, putting->key, field->integer);
    } else if (isfinite(field->real)) {
        json_put_real(w, putting->key, f32_text((float)field->real));
    } else {
        json_put(w, putting->key, "null");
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

void put_name(struct json_writer *w, const char *key, int64_t number, const char *const *names,
              size_t count)
{
    bool named = number >= 0 && (uint64_t)number < count && names[number];
    const struct number_text digits = int_text(number);
    json_put_text(w, key, named ? names[number] : digits.text);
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
