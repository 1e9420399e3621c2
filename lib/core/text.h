/* Windows-1252, which both games store, to and from UTF-8. */
#ifndef CORE_TEXT_H
#define CORE_TEXT_H

#include "core/arena.h"
#include "core/model.h"
#include "core/words.h"

enum {
    STR_MAX = 255,
    UTF8_PER_CHARACTER = 3
};

/* Writes UTF-8 and a NUL: up to 3 * size + 1 bytes. Returns the bytes before the NUL. */
size_t text_decode(const uint8_t *stored, size_t size, char *utf8);

/* The same for a `chars` field, which ends at its first NUL. */
size_t text_decode_chars(const uint8_t *stored, size_t size, char *utf8);

/* Stores up to `capacity` characters and sets `*count`. A text that is too long, broken or outside
 * Windows-1252 gives PODFMT_ERROR_VALUE about `path`. */
podfmt_status text_encode(const char *utf8, size_t size, uint8_t *stored, size_t capacity,
                          size_t *count, const char *path, podfmt_error *error);

/* Makes a str from up to STR_MAX characters of Windows-1252. */
bool str_make(struct arena *arena, const uint8_t *stored, size_t size, str *made,
              podfmt_error *error);

/* The other way. `stored` has room for STR_MAX. Returns the number of characters. */
size_t str_encode(str text, uint8_t *stored);

bool str_is(str text, const char *ascii);
bool str_is_any_case(str text, const char *upper_case);

#endif
