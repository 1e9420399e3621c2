/* The open file's fields and warnings. */
#include "core/number.h"
#include "entry.h"
#include "host.h"

#include <math.h>

enum {
    BYTES_SHOWN = 16
};

static void put_spelled(struct number_text number)
{
    double value = 0;
    read_real(number.text, number.length, &value);
    put_number("value", value);
}

static void put_field(const podfmt_field *field)
{
    put_record();
    put_text("path", field->path);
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

void web_warnings(void)
{
    podfmt_error error;
    if (podfmt_check(opened.file, put_warning, NULL, &error) != PODFMT_OK)
        put_warning(NULL, &error);
}
