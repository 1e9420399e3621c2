/* The open file's fields, warnings, facts and changes. */
#include "core/number.h"
#include "entry.h"
#include "host.h"

#include <math.h>
#include <podfmt/exchange.h>

enum {
    BYTES_SHOWN = 256,
    MOST_CHANGES = 1000
};

static void put_spelled(struct number_text number)
{
    double value = 0;
    read_real(number.text, number.length, &value);
    put_number("value", value);
}

static void put_about(const char *path)
{
    podfmt_field_info about;
    podfmt_about_field(opened.file, path, &about, NULL);
    put_record();
    put_text("path", path);
    put_text("itemName", about.item_name);
    put_text("label", about.label);
    put_text("unit", about.unit);
    put_text("hint", about.hint);
}

static void put_field(const podfmt_field *field)
{
    put_about(field->path);
    put_text("type", podfmt_type_name(field->type));
    put_number("size", field->size);
    if (field->type == PODFMT_TYPE_STR || field->type == PODFMT_TYPE_CHARS)
        put_chars("value", field->text, field->text_size);
    else if (field->type == PODFMT_TYPE_BYTES)
        put_bytes("value", field->bytes, field->size < BYTES_SHOWN ? field->size : BYTES_SHOWN);
    else if (field->type == PODFMT_TYPE_FX)
        put_spelled(fx_text((podfmt_fx)field->integer));
    else if (field->type == PODFMT_TYPE_F32 && isfinite(field->real))
        put_spelled(f32_text((float)field->real));
    else if (field->type != PODFMT_TYPE_LIST && field->type != PODFMT_TYPE_RECORD)
        put_number("value", field->real);
}

struct range {
    uint32_t skip, take;
};

static int put_in_range(void *user, const podfmt_field *field)
{
    struct range *range = user;
    if (range->skip > 0) {
        range->skip--;
        return 0;
    }
    put_field(field);
    return --range->take == 0;
}

void web_members(const char *path, uint32_t first, uint32_t count)
{
    struct range range = {first, count};
    podfmt_error error;
    podfmt_status status =
        podfmt_visit(opened.file, path, PODFMT_VISIT_MEMBERS, put_in_range, &range, &error);
    if (status != PODFMT_OK && status != PODFMT_ERROR_STOPPED)
        put_failure(error.message);
}

void web_field(const char *path)
{
    struct range one = {0, 2};
    podfmt_error error;
    went_well(podfmt_visit(opened.file, path, PODFMT_VISIT_ITSELF, put_in_range, &one, &error),
              &error);
}

/* Goes on past a list's first item only if the items have names. */
static int put_outline(void *user, const podfmt_field *field)
{
    put_field(field);
    if (field->type == PODFMT_TYPE_LIST || field->type == PODFMT_TYPE_RECORD)
        podfmt_visit(opened.file, field->path, PODFMT_VISIT_MEMBERS, put_outline, user, NULL);
    podfmt_field_info about;
    podfmt_about_field(opened.file, field->path, &about, NULL);
    return field->path[strlen(field->path) - 1] == ']' && !about.item_name[0];
}

/* A field of each name, to search among. */
void web_outline(void)
{
    podfmt_visit(opened.file, "", PODFMT_VISIT_MEMBERS, put_outline, NULL, NULL);
}

void web_info(void)
{
    podfmt_error error;
    podfmt_options *options = podfmt_options_new();
    if (went_well(podfmt_options_choose(options, "annotated", "", &error), &error))
        went_well(podfmt_info(opened.file, put_part, NULL, options, &error), &error);
    podfmt_options_free(options);
}

static int put_change(void *user, const podfmt_difference *difference)
{
    put_about(difference->new_path);
    put_text("text", difference->text);
    return ++*(uint32_t *)user > MOST_CHANGES;
}

void web_changes(const char *name, const char *original)
{
    podfmt_error error;
    uint32_t count = 0;
    podfmt_file *old = load_source(name, original, true, &error);
    podfmt_status status =
        old ? podfmt_diff(old, opened.file, NULL, put_change, &count, &error) : error.code;
    if (status != PODFMT_ERROR_STOPPED)
        went_well(status, &error);
    podfmt_file_free(old);
}

void web_warnings(void)
{
    podfmt_error error;
    if (podfmt_check_whole(opened.file, &error) != PODFMT_OK)
        put_warning(NULL, &error);
    if (podfmt_check(opened.file, put_warning, NULL, &error) != PODFMT_OK)
        put_warning(NULL, &error);
}
