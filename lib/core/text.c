#include "core/text.h"

#include "core/error.h"
#include <inttypes.h>
#include <string.h>

/* Bytes 0x80 to 0x9F. The five that are unassigned map to their own numbers, so every byte has a
 * character of its own and text can be kept as UTF-8 without loss. */
static const uint16_t upper_controls[32] = {
    0x20AC, 0x0081, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
    0x2039, 0x0152, 0x008D, 0x017D, 0x008F, 0x0090, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
    0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0x009D, 0x017E, 0x0178,
};

/* -1 if Windows-1252 lacks the character. */
static int byte_of(uint32_t code)
{
    if (code < 0x80 || (code >= 0xA0 && code <= 0xFF))
        return (int)code;
    for (int i = 0; i < 32; i++)
        if (upper_controls[i] == code)
            return 0x80 + i;
    return -1;
}

/* The byte of a letter with a combining accent, as macOS spells one; -1 if there is none. */
static int byte_with_accent(uint32_t letter, uint32_t accent)
{
    static const struct {
        uint32_t accent;
        const char *letters, *bytes;
    } rows[] = {
        {0x0300, "AEIOUaeiou", "\xC0\xC8\xCC\xD2\xD9\xE0\xE8\xEC\xF2\xF9"},
        {0x0301, "AEIOUYaeiouy", "\xC1\xC9\xCD\xD3\xDA\xDD\xE1\xE9\xED\xF3\xFA\xFD"},
        {0x0302, "AEIOUaeiou", "\xC2\xCA\xCE\xD4\xDB\xE2\xEA\xEE\xF4\xFB"},
        {0x0303, "ANOano", "\xC3\xD1\xD5\xE3\xF1\xF5"},
        {0x0308, "YAEIOUaeiouy", "\x9F\xC4\xCB\xCF\xD6\xDC\xE4\xEB\xEF\xF6\xFC\xFF"},
        {0x030A, "Aa", "\xC5\xE5"},
        {0x030C, "SZsz", "\x8A\x8E\x9A\x9E"},
        {0x0327, "Cc", "\xC7\xE7"},
    };
    for (uint32_t i = 0; i < COUNT_OF(rows); i++)
        for (size_t j = 0; rows[i].accent == accent && rows[i].letters[j]; j++)
            if ((uint8_t)rows[i].letters[j] == letter)
                return (uint8_t)rows[i].bytes[j];
    return -1;
}

size_t text_decode(const uint8_t *stored, size_t size, char *utf8)
{
    uint8_t *out = (uint8_t *)utf8;
    for (size_t i = 0; i < size; i++) {
        uint32_t code = stored[i];
        if (code < 0x80) {
            *out++ = (uint8_t)code;
            continue;
        }
        if (code < 0xA0)
            code = upper_controls[code - 0x80];
        if (code < 0x800) {
            *out++ = (uint8_t)(0xC0 | code >> 6);
        } else {
            *out++ = (uint8_t)(0xE0 | code >> 12);
            *out++ = (uint8_t)(0x80 | (code >> 6 & 0x3F));
        }
        *out++ = (uint8_t)(0x80 | (code & 0x3F));
    }
    *out = 0;
    return (size_t)(out - (uint8_t *)utf8);
}

size_t text_decode_chars(const uint8_t *stored, size_t size, char *utf8)
{
    const uint8_t *end = memchr(stored, 0, size);
    return text_decode(stored, end ? (size_t)(end - stored) : size, utf8);
}

podfmt_status text_encode(const char *utf8, size_t size, uint8_t *stored, size_t capacity,
                          size_t *count, const char *path, podfmt_error *error)
{
    uint32_t code = 0;
    *count = 0;
    for (size_t at = 0, length; at < size; at += length) {
        uint32_t before = code;
        length = text_next(utf8 + at, size - at, &code);
        if (length == 0)
            return error_at(error, PODFMT_ERROR_VALUE, path, "needs UTF-8, which the text is not");
        int byte = byte_of(code);
        if (byte >= 0)
            ++*count;
        else if ((byte = byte_with_accent(before, code)) < 0)
            return error_at(error, PODFMT_ERROR_VALUE, path,
                            "cannot hold \"%.*s\" (U+%04" PRIX32
                            "); the games have only the characters of Windows-1252",
                            (int)length, utf8 + at, code);
        if (*count <= capacity)
            stored[*count - 1] = (uint8_t)byte;
    }
    if (*count > capacity)
        return error_at(error, PODFMT_ERROR_VALUE, path,
                        "has room for %zu characters, and the text is too long with %zu", capacity,
                        *count);
    return PODFMT_OK;
}

bool str_make(struct arena *arena, const uint8_t *stored, size_t size, str *made,
              podfmt_error *error)
{
    *made = NULL;
    if (size == 0)
        return true;
    size_t room = size;
    for (size_t i = 0; i < size; i++)
        room += stored[i] < 0x80 ? 0 : UTF8_PER_CHARACTER - 1;
    uint8_t *memory = arena_take(arena, 2 + room + 1, error);
    if (!memory)
        return false;
    char *text = (char *)memory + 2;
    size_t used = text_decode(stored, size, text);
    memory[0] = (uint8_t)used;
    memory[1] = (uint8_t)(used >> 8);
    *made = text;
    return true;
}

size_t str_encode(str text, uint8_t *stored)
{
    size_t count = 0, size = str_size(text);
    for (size_t at = 0; at < size; count++) {
        uint32_t code = 0;
        at += text_next(text + at, size - at, &code);
        stored[count] = (uint8_t)byte_of(code);
    }
    return count;
}

bool str_is(str text, const char *ascii)
{
    return text && str_size(text) == strlen(ascii) && strcmp(text, ascii) == 0;
}

bool str_is_any_case(str text, const char *upper_case)
{
    if (!text || str_size(text) != strlen(upper_case))
        return false;
    for (; *upper_case; text++, upper_case++)
        if (*text != *upper_case && *text != *upper_case - 'A' + 'a')
            return false;
    return true;
}
