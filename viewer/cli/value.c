#include "cli/value.h"

#include "cli/alloc.h"
#include "core/number.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <zlib.h>

/* Jansson would spell \u001f in capitals, which a listing does not. */
static char *quoted(const char *text, size_t size)
{
    static const char special[] = "\"\\\b\t\n\f\r", letters[] = "\"\\btnfr";
    char *result = allocate(size + 1, sizeof "\\u0000");
    char *end = result;
    *end++ = '"';
    for (size_t i = 0; i < size; i++) {
        const char *at = text[i] ? strchr(special, text[i]) : NULL;
        if (at)
            end += sprintf(end, "\\%c", letters[at - special]);
        else if ((unsigned char)text[i] < 0x20)
            end += sprintf(end, "\\u%04x", (unsigned)text[i]);
        else
            *end++ = text[i];
    }
    *end = '"';
    return result;
}

static char *hexadecimal(const uint8_t *bytes, size_t size)
{
    char *result = allocate(size + 1, 2);
    for (size_t i = 0; i < size; i++)
        sprintf(result + 2 * i, "%02x", bytes[i]);
    return result;
}

char *value_text(const podfmt_field *field, size_t max_bytes)
{
    switch (field->type) {
    case PODFMT_TYPE_FX:
        return copy_text(fx_text((podfmt_fx)field->integer).text);
    case PODFMT_TYPE_F32:
        return copy_text(f32_text((float)field->real).text);
    case PODFMT_TYPE_BYTES:
        if (field->size == 0 || field->size > max_bytes)
            return format_text("(%" PRIu32 " bytes)", field->size);
        return hexadecimal(field->bytes, field->size);
    default:
        return raw_value_text(field);
    }
}

char *raw_value_text(const podfmt_field *field)
{
    switch (field->type) {
    case PODFMT_TYPE_F32:
        return format_text("0x%08" PRIx32, (uint32_t)field->integer);
    case PODFMT_TYPE_STR:
    case PODFMT_TYPE_CHARS:
        return quoted(field->text, field->text_size);
    case PODFMT_TYPE_BYTES:
        return format_text("%" PRIu32 ":%08lx", field->size, crc32(0, field->bytes, field->size));
    default:
        return format_text("%" PRId64, field->integer);
    }
}
