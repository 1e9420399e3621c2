#include "core/choices.h"

#include "core/model.h"
#include "core/number.h"
#include "core/words.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct choice_value {
    char *text; /* NULL if the choice was not made */
    double numbers[4];
};

struct choice_form {
    const char *name;
    bool (*read)(const struct choice_form *form, const char *text, double *numbers); /* or NULL */
    const char *takes; /* for the message */
    const char *words;
    double low, high;
};

static bool read_within(const struct choice_form *form, struct word word, double *number)
{
    size_t size = (size_t)word.length;
    return size && read_real(word.start, size, number) == size && *number >= form->low &&
           *number <= form->high;
}

static bool read_number(const struct choice_form *form, const char *text, double *numbers)
{
    return read_within(form, next_word(&text), numbers) && !text;
}

static bool read_whole(const struct choice_form *form, const char *text, double *numbers)
{
    return read_number(form, text, numbers) && *numbers == floor(*numbers);
}

static bool read_point(const struct choice_form *form, const char *text, double *numbers)
{
    for (int i = 0; i < 3; i++)
        if (!text || !read_within(form, next_word(&text), &numbers[i]))
            return false;
    return !text;
}

static bool read_size(const struct choice_form *form, const char *text, double *numbers)
{
    size_t width = strspn(text, "0123456789");
    const char *height = text + width + 1;
    return small_letter(text[width]) == 'x' && !height[strspn(height, "0123456789")] &&
           read_within(form, (struct word){text, (int)width}, &numbers[0]) &&
           read_number(form, height, &numbers[1]);
}

/* With a `high`, the words after that index are other names for the same values, in turn. */
static bool read_word(const struct choice_form *form, const char *text, double *numbers)
{
    int index = word_index(next_word(&text), form->words);
    *numbers = form->high > 0 ? index % ((int)form->high + 1) : index;
    return index >= 0 && !text;
}

static bool read_words(const struct choice_form *form, const char *text, double *numbers)
{
    uint32_t bits = 0;
    for (const char *list = *text ? text : NULL; list;) {
        struct word word = next_word(&list);
        int index = word_index(word, form->words);
        if (index < 0 && !word_is(word, "all"))
            return false;
        bits |= index < 0 ? UINT32_MAX : 1U << index;
    }
    *numbers = bits;
    return true;
}

static bool read_color(const struct choice_form *form, const char *text, double *numbers)
{
    static const char *const colors[] = {"00000000", "000", "fff", "808080"};
    const char *digits =
        read_word(form, text, numbers) ? colors[(int)*numbers] : text + (*text == '#');
    size_t count = strspn(digits, "0123456789abcdefABCDEF"), each = count == 3 ? 1 : 2;
    if (digits[count] != '\0' || (count != 3 && count != 6 && count != 8))
        return false;
    numbers[3] = 255;
    for (size_t c = 0; c < count / each; c++) {
        char pair[3] = {digits[c * each], digits[c * each + each - 1], '\0'};
        numbers[c] = (double)strtoul(pair, NULL, 16);
    }
    return true;
}

#define TEXT .read = NULL
#define SWITCH read_word, "0 or 1", "0,1,no,", 0, 1
#define AXIS read_word, "an axis: x, y, z, -x, -y or -z", "x,y,z,-x,-y,-z,+x,+y,+z", 0, 5

static const struct choice_form forms[] = {
    /* Scenes */
    {"set", read_word, "0 (intact), 1 (damaged) or 2 (wrecked)", "0,1,2,intact,damaged,wrecked", 0,
     2},
    {"lod", read_word, "0 (visible), 1 (shadow) or 2 (collision)", "0,1,2,visible,shadow,collision",
     0, 2},
    {"layers", TEXT},
    {"variant", TEXT},
    {"skin", TEXT},
    {"textures", TEXT},
    {"show", read_words,
     "any of grid, checkpoints, lines, hidden, lights, speakers, repair, proxies and shadows, with "
     "commas between them, or all",
     "grid,checkpoints,lines,hidden,lights,speakers,repair,proxies,shadows", 0, 0},
    /* Drawing */
    {"size", read_size, "a width and a height from 1 to 8192, such as 800x600", NULL, 1, 8192},
    {"samples", read_word, "1, 4, 9 or 16", "1,4,9,16", 0, 0},
    {"view", read_word, "overview, top or start", "overview,top,start", 0, 0},
    {"reverse", SWITCH},
    {"yaw", read_number, "an angle in radians, such as 0.9", NULL, -1e6, 1e6},
    {"pitch", read_number, "an angle in radians from -1.6 to 1.6, such as 0.4", NULL, -1.6, 1.6},
    {"zoom", read_number, "a number from 0.01 to 1000, such as 1.5", NULL, 0.01, 1000},
    {"eye", read_point, "X,Y,Z in meters, such as 120,-45.5,30", NULL, -1e12, 1e12},
    {"background", read_color, "a color such as d4dce8, or white, gray, black or transparent",
     "transparent,black,white,gray", 0, 0},
    /* Exporting and importing */
    {"format", read_word, "glb or obj", "glb,obj", 0, 0},
    {"other-versions", TEXT},
    {"model", TEXT},
    {"all-sets", SWITCH},
    {"rebuild", SWITCH},
    /* Describing */
    {"annotated", SWITCH},
    /* Comparing */
    {"derived", SWITCH},
    {"reserved", SWITCH},
    /* Making */
    {"name", TEXT},
    {"length", read_number, "meters from 0.1 to 100, such as 4.5", NULL, 0.1, 100},
    {"scale", read_number, "a number above 0, such as 0.01", NULL, 1e-9, 1e9},
    {"forward", AXIS},
    {"up", AXIS},
    {"without", TEXT},
    {"wheels", TEXT},
    {"line", TEXT},
    {"pages", read_whole, "a whole number from 1 to 255", NULL, 1, 255},
    {"triangles", read_whole, "a whole number from 100 to 10000000", NULL, 100, 1e7},
    {"release", read_word, "retail, oem or arcade", "retail,oem,arcade", 0, 0},
    {"like", TEXT},
    {"title", TEXT},
    {"replace", TEXT},
};

/* The number of forms, if there is none of this name. */
static uint32_t index_of(const char *name)
{
    uint32_t index = 0;
    while (index < COUNT_OF(forms) && strcmp(forms[index].name, name) != 0)
        index++;
    return index;
}

static const struct choice_value *find(const podfmt_options *options, const char *name)
{
    uint32_t index = options && options->choices && name ? index_of(name) : COUNT_OF(forms);
    return index < COUNT_OF(forms) && options->choices[index].text ? &options->choices[index]
                                                                   : NULL;
}

const double *choice_numbers(const podfmt_options *options, const char *name)
{
    const struct choice_value *value = find(options, name);
    return value ? value->numbers : NULL;
}

const char *podfmt_options_chosen(const podfmt_options *options, const char *name)
{
    const struct choice_value *value = find(options, name);
    return value ? value->text : NULL;
}

static char *copy_of(const char *text)
{
    size_t size = strlen(text) + 1;
    char *copy = malloc(size);
    return copy ? memcpy(copy, text, size) : NULL;
}

podfmt_status podfmt_options_choose(podfmt_options *options, const char *name, const char *text,
                                    podfmt_error *error)
{
    if (!options || !name)
        return error_null(error);
    uint32_t index = index_of(name);
    if (index == COUNT_OF(forms))
        return error_set(error, PODFMT_ERROR_PATH, "there is no choice \"%s\"", name);
    const struct choice_form *form = &forms[index];
    struct choice_value value = {0};
    if (text && form->read && !form->read(form, text, value.numbers))
        return error_of_choice(error, name, "takes %s, not \"%s\"", form->takes, text);
    if (!options->choices)
        options->choices = calloc(COUNT_OF(forms), sizeof value);
    value.text = text && options->choices ? copy_of(text) : NULL;
    if (!options->choices || (text && !value.text))
        return error_set(error, PODFMT_ERROR_MEMORY, "out of memory");
    free(options->choices[index].text);
    options->choices[index] = value;
    /* These two have a number among the options too. */
    if (strcmp(name, "set") == 0)
        options->body_set = (uint32_t)value.numbers[0];
    else if (strcmp(name, "lod") == 0)
        options->lod = (uint32_t)value.numbers[0];
    return PODFMT_OK;
}

bool choices_copy(struct choice_value **choices)
{
    const struct choice_value *old = *choices;
    struct choice_value *copy = *choices = old ? calloc(COUNT_OF(forms), sizeof *old) : NULL;
    for (uint32_t i = 0; copy && i < COUNT_OF(forms); i++) {
        copy[i] = old[i];
        copy[i].text = old[i].text ? copy_of(old[i].text) : NULL;
        if (old[i].text && !copy[i].text)
            return false;
    }
    return copy || !old;
}

void choices_free(struct choice_value *choices)
{
    for (uint32_t i = 0; choices && i < COUNT_OF(forms); i++)
        free(choices[i].text);
    free(choices);
}
