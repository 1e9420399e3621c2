/* Facts as text: single values first, then a block for each object and a table for each list of
 * objects. What is null or empty is left out. */
#include "cli/facts.h"

#include "cli/output.h"
#include "cli/print.h"
#include "cli/table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool has_unit(const char *key, const char *unit)
{
    const char *last = strrchr(key, '_');
    return last && strcmp(last + 1, unit) == 0;
}

static char *label_of(const char *key)
{
    char *label = copy_text(key);
    if (has_unit(key, "meters") || has_unit(key, "seconds"))
        label[strrchr(key, '_') - key] = '\0';
    for (char *at = label; (at = strchr(at, '_'));)
        *at = ' ';
    return label;
}

static char *number_text(const char *key, double number)
{
    if (has_unit(key, "meters"))
        return format_text("%.10g m", number);
    if (strcmp(key, "key") == 0) /* as the format reference spells a container's */
        return format_text("0x%04llX", (unsigned long long)number);
    if (!has_unit(key, "seconds"))
        return format_text("%.10g", number);
    /* Lap and race times all read as on a stopwatch, so that they can be compared. */
    if (number < 0 || (number < 60 && strcmp(key, "duration_seconds") == 0))
        return format_text("%.3f s", number);
    long long hundredths = llround(number * 100);
    return format_text("%lld:%02lld.%02lld", hundredths / 6000, hundredths / 100 % 60,
                       hundredths % 100);
}

static char *text_of(const char *key, const json_t *value)
{
    if (json_is_number(value))
        return number_text(key, json_number_value(value));
    if (json_is_string(value))
        return copy_text(json_string_value(value));
    if (json_is_boolean(value))
        return copy_text(json_is_true(value) ? "yes" : "no");
    if (json_array_size(value) == 0)
        return copy_text("-");
    struct buffer joined = {0};
    for (size_t i = 0; i < json_array_size(value); i++) {
        char *text = text_of(key, json_array_get(value, i));
        append_bytes(&joined, ", ", i ? 2 : 0);
        append_bytes(&joined, text, strlen(text));
        free(text);
    }
    append_bytes(&joined, "", 1);
    return (char *)joined.data;
}

static void take_cell(struct table *table, char *text)
{
    add_cell(table, "%s", text);
    free(text);
}

static bool is_table(const json_t *value)
{
    return json_is_object(json_array_get(value, 0));
}

static bool is_empty(const json_t *value)
{
    return json_is_null(value) || (json_is_array(value) && json_array_size(value) == 0) ||
           (json_is_string(value) && json_string_length(value) == 0);
}

static void print_values(json_t *object)
{
    struct table table = {.align = "ll"};
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value)
    {
        if (json_is_object(value) || is_table(value) || is_empty(value))
            continue;
        take_cell(&table, label_of(key));
        take_cell(&table, text_of(key, value));
    }
    print_table(&table, "  ");
}

/* A column that is empty in every row is left out, and one of numbers stands to the right. */
static void print_rows(const json_t *rows)
{
    json_t *first = json_array_get(rows, 0), *value;
    char *align = allocate(json_object_size(first) + 1, 1);
    struct table table = {.align = align};
    struct texts keys = {0};
    const char *key;
    json_object_foreach(first, key, value)
    {
        for (size_t i = 0; i < json_array_size(rows) && is_empty(value); i++)
            value = json_object_get(json_array_get(rows, i), key);
        if (is_empty(value))
            continue;
        align[keys.count] = json_is_number(value) ? 'r' : 'l';
        add_text(&keys, copy_text(key));
        take_cell(&table, label_of(key));
    }
    for (size_t i = 0; i < json_array_size(rows); i++)
        for (size_t k = 0; k < keys.count; k++)
            take_cell(&table, text_of(keys.items[k],
                                      json_object_get(json_array_get(rows, i), keys.items[k])));
    print_table(&table, "  ");
    free_texts(&keys);
    free(align);
}

void print_facts(json_t *facts)
{
    print_values(facts);
    const char *key;
    json_t *value;
    json_object_foreach(facts, key, value)
    {
        if (!json_is_object(value) && !is_table(value))
            continue;
        char *label = label_of(key);
        printf("\n%c%s\n", label[0] - 'a' + 'A', label + 1);
        free(label);
        if (json_is_object(value))
            print_values(value);
        else
            print_rows(value);
    }
}
