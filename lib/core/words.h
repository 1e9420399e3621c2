/* Text as people type it. Nothing here follows the locale, and only A to Z have a letter case. */
#ifndef CORE_WORDS_H
#define CORE_WORDS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The bytes of the UTF-8 sequence at `text`, and its code point; 0 if it is broken. */
size_t text_next(const char *text, size_t size, uint32_t *code_point);

static inline char small_letter(char letter)
{
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

/* Above 15 for what is no digit. */
static inline unsigned hex_digit(char digit)
{
    /* A table, since no branch can be foreseen in pixels. It holds each value plus 16. */
    static const uint8_t values[256] = {
        ['0'] = 16, ['1'] = 17, ['2'] = 18, ['3'] = 19, ['4'] = 20, ['5'] = 21,
        ['6'] = 22, ['7'] = 23, ['8'] = 24, ['9'] = 25, ['A'] = 26, ['B'] = 27,
        ['C'] = 28, ['D'] = 29, ['E'] = 30, ['F'] = 31, ['a'] = 26, ['b'] = 27,
        ['c'] = 28, ['d'] = 29, ['e'] = 30, ['f'] = 31};
    return values[(uint8_t)digit] ^ 16U;
}

/* Compares up to `size` bytes, as strncmp does; SIZE_MAX compares all. */
bool same_in_any_case(const char *a, const char *b, size_t size);

struct word {
    const char *start;
    int length;
};

/* Takes what stands before the next comma, without the spaces around it. After the last word,
 * `*list` is NULL. */
struct word next_word(const char **list);

/* Both go by any letter case. The index is in a list with commas, or -1. */
bool word_is(struct word word, const char *name);
int word_index(struct word word, const char *list);

#endif
