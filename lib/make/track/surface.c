#include "make/track/surface.h"

#include "core/words.h"

#define FLAT_ENOUGH 0.7071 /* the cosine of 45 degrees */
#define SURFACE_TYPE_SHIFT 16

static bool is_capital(char c)
{
    return c >= 'A' && c <= 'Z';
}

static bool is_small(char c)
{
    return c >= 'a' && c <= 'z';
}

/* A run of letters, which a capital after a small one ends too: "StoneWall" has two. */
static struct word word_at(const char *text)
{
    int length = 0;
    while (is_small(text[length]) ||
           (is_capital(text[length]) && !(length && is_small(text[length - 1]))))
        length++;
    return (struct word){text, length};
}

/* The number that the text starts with, if it is one from 0 to 255; otherwise 0. */
static uint32_t byte_at(const char *text)
{
    uint32_t value = 0;
    for (; *text >= '0' && *text <= '9' && value <= UINT8_MAX; text++)
        value = 10 * value + (uint32_t)(*text - '0');
    return value <= UINT8_MAX ? value : 0;
}

struct surface surface_of_name(const char *name)
{
    uint32_t drawn = PODFMT_FACE_DRAWN, kind = 0, type = 0;
    bool by_slope = true;
    while (*name) {
        struct word word = word_at(name);
        name += word.length ? word.length : 1;
        /* The last word has the say: a "road wall" is a wall. */
        int index = word_index(word, "road,roads,wall,walls,scenery");
        if (index >= 0) {
            kind = (const uint32_t[]){PODFMT_FACE_ROAD, PODFMT_FACE_WALL, 0}[index / 2];
            by_slope = false;
        }
        if (word_is(word, "hidden"))
            drawn = 0;
        if (word_is(word, "surface"))
            type = byte_at(name);
    }
    return (struct surface){drawn | kind | type << SURFACE_TYPE_SHIFT, by_slope};
}

uint32_t surface_flags(struct surface surface, struct vec normal)
{
    double up = vec_unit(normal).y;
    if (!surface.by_slope || up <= -FLAT_ENOUGH)
        return surface.flags;
    return surface.flags | (up >= FLAT_ENOUGH ? PODFMT_FACE_ROAD : PODFMT_FACE_WALL);
}
