#include "cli/table.h"

#include "cli/desktop.h"
#include "cli/print.h"

#include <stdlib.h>
#include <string.h>

void add_cell(struct table *table, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    char *text = format_list(format, values);
    va_end(values);
    add_text(&table->cells, printable(text));
    free(text);
}

static int count_characters(const char *text)
{
    int count = 0;
    for (; *text; text++)
        count += (*text & 0xC0) != 0x80;
    return count;
}

void print_table(struct table *table, const char *indent)
{
    size_t columns = strlen(table->align);
    int *widths = allocate(columns, sizeof *widths);
    for (size_t i = 0; i < table->cells.count; i++) {
        int width = count_characters(table->cells.items[i]);
        if (width > widths[i % columns])
            widths[i % columns] = width;
    }
    int gap = 0; /* spaces that are owed, so that no line ends in any */
    for (size_t i = 0; i < table->cells.count; i++) {
        const char *cell = table->cells.items[i];
        size_t column = i % columns;
        int spare = widths[column] - count_characters(cell);
        bool right = table->align[column] == 'r';
        if (column == 0)
            fputs(indent, stdout);
        gap = (column == 0 ? 0 : gap + 2) + (right ? spare : 0);
        if (*cell) {
            printf("%*s%s", gap, "", cell);
            gap = 0;
        }
        gap += right ? 0 : spare;
        if (column + 1 == columns) {
            putchar('\n');
            flush_console();
        }
    }
    free(widths);
    free_texts(&table->cells);
}
