/* A line as rows of x, y and z, the way spreadsheets and scripts save them. The first row that has
 * three numbers shows what stands between the cells. Rows above it are titles, of which the last
 * may name the columns. */
#include "exchange/reading/files.h"
#include "exchange/reading/mesh.h"
#include "exchange/reading/span.h"

#include "core/words.h"

#include <inttypes.h>
#include <string.h>

enum {
    MOST_CELLS = 64
};

struct row {
    struct span cells[MOST_CELLS];
    size_t count; /* without the empty ones at the end */
};

struct table {
    struct model *model;
    const char *name;
    struct lines lines;
    char separator;     /* a space stands for any number of them */
    char decimal_mark;  /* the first that was seen */
    size_t columns[3];  /* of x, y and z */
    size_t named_count; /* of the header's cells; 0 if it does not name the three */
};

static bool refuse_row(struct table *table, const char *fault, struct span shown)
{
    return job_fail(table->model->job, PODFMT_ERROR_DAMAGED, "%s: line %" PRIu32 ": \"%.*s\" %s",
                    table->name, table->lines.number, SPAN_SHOWN(shown), fault);
}

static struct span take_cell(struct span *rest, char separator)
{
    struct span cell = {rest->at, rest->at};
    if (separator == ' ') {
        cell = take_word(rest);
    } else {
        for (bool quoted = false; cell.end < rest->end && (quoted || *cell.end != separator);)
            quoted ^= *cell.end++ == '"';
        rest->at = cell.end + (cell.end < rest->end);
    }
    cell = span_trimmed(cell);
    if (span_size(cell) > 1 && *cell.at == '"' && cell.end[-1] == '"')
        cell = span_trimmed((struct span){cell.at + 1, cell.end - 1});
    return cell;
}

static void split(struct span line, char separator, struct row *row)
{
    row->count = 0;
    for (size_t i = 0; i < MOST_CELLS && span_size(line); i++) {
        row->cells[i] = take_cell(&line, separator);
        row->count = span_size(row->cells[i]) ? i + 1 : row->count;
    }
}

static bool read_cell(struct span cell, double *value)
{
    return take_number(&cell, value) && !span_size(cell) && isfinite((float)*value);
}

static size_t numbers_in(const struct row *row)
{
    size_t count = 0;
    double unused;
    for (size_t i = 0; i < row->count; i++)
        count += read_cell(row->cells[i], &unused);
    return count;
}

/* A spreadsheet writes #N/A or #REF! for a number that it lacks, and that row must not vanish. */
static bool is_comment(struct span line)
{
    line = span_trimmed(line);
    return span_size(line) && *line.at == '#' &&
           (span_size(line) == 1 || small_letter(line.at[1]) == line.at[1]);
}

static char find_separator(struct lines lines)
{
    static const char separators[] = ";\t|, ";
    struct row row;
    for (struct span line; take_line(&lines, &line);)
        for (const char *separator = separators; *separator && !is_comment(line); separator++) {
            split(line, *separator, &row);
            if (numbers_in(&row) >= 3 && (*separator != ' ' || numbers_in(&row) == row.count))
                return *separator;
        }
    return ',';
}

static bool is_letter(char letter)
{
    return small_letter(letter) >= 'a' && small_letter(letter) <= 'z';
}

/* Whether the letter stands alone in the cell, as in "X (m)" and "pos_x". */
static bool names_axis(struct span cell, char axis)
{
    for (const char *at = cell.at; at < cell.end; at++)
        if (small_letter(*at) == axis && (at == cell.at || !is_letter(at[-1])) &&
            (at + 1 == cell.end || !is_letter(at[1])))
            return true;
    return false;
}

static void read_header(struct table *table, const struct row *row)
{
    size_t columns[3];
    for (size_t axis = 0; axis < 3; axis++) {
        size_t *column = &columns[axis];
        for (*column = 0; *column < row->count; ++*column)
            if (names_axis(row->cells[*column], "xyz"[axis]))
                break;
        if (*column == row->count)
            return;
    }
    if (columns[0] == columns[1] || columns[1] == columns[2] || columns[0] == columns[2])
        return;
    memcpy(table->columns, columns, sizeof columns);
    table->named_count = row->count;
}

/* A comma beside a point could as well part the thousands. */
static bool has_the_decimal_mark(struct table *table, struct span cell)
{
    for (const char *at = cell.at; at < cell.end; at++) {
        if (*at != '.' && *at != ',')
            continue;
        if (table->decimal_mark && table->decimal_mark != *at)
            return false;
        table->decimal_mark = *at;
    }
    return true;
}

static bool read_point(struct table *table, const struct row *row, struct span line, float *point)
{
    size_t first = 0;
    while (!table->named_count && !span_size(row->cells[first]))
        first++;
    if (row->count - first > (table->named_count ? table->named_count : 3))
        return refuse_row(table,
                          "has too many cells; name the columns x, y and z in a first row, and "
                          "put semicolons between numbers that have decimal commas",
                          line);
    for (size_t axis = 0; axis < 3; axis++) {
        size_t column = first + table->columns[axis];
        double value;
        if (column >= row->count || !span_size(row->cells[column]))
            return refuse_row(table, "lacks one of x, y and z", line);
        if (!read_cell(row->cells[column], &value))
            return refuse_row(table, "is not a plain number, such as -1234.5", row->cells[column]);
        if (!has_the_decimal_mark(table, row->cells[column]))
            return refuse_row(table, "has another decimal mark than the numbers before it",
                              row->cells[column]);
        point[axis] = (float)value + 0.0f;
    }
    return true;
}

static void read_rows(struct table *table, struct mesh *points)
{
    struct row row;
    for (struct span line; model_ok(table->model) && take_line(&table->lines, &line);) {
        uint32_t count = mesh_vertex_count(points);
        split(line, table->separator, &row);
        if (!count && (is_comment(line) || numbers_in(&row) < (table->named_count ? 1U : 2U))) {
            read_header(table, &row);
        } else if (row.count && !is_comment(line)) {
            float *point = mesh_attribute(points, POSITIONS, count, 1);
            if (point)
                read_point(table, &row, line, point);
        }
    }
}

void read_line_table(struct model *model, const char *name)
{
    struct table table = {.model = model, .name = name, .columns = {0, 1, 2}};
    struct found_file file;
    if (!get_file(model, name, &file)) {
        job_fail(model->job, file.cause.code, "%s", file.cause.message);
        return;
    }
    if (!lines_start(&table.lines, file.data, file.size))
        job_fail(model->job, PODFMT_ERROR_DAMAGED, "%s: this is not UTF-8 text; save it as CSV",
                 name);
    table.separator = find_separator(table.lines);
    struct mesh points;
    mesh_start(&points, model);
    read_rows(&table, &points);
    struct chain chain = {(const float *)points.attributes[POSITIONS].data,
                          mesh_vertex_count(&points)};
    if (chain.count < 2)
        job_fail(model->job, PODFMT_ERROR_DAMAGED,
                 "%s: a line needs at least two rows of x, y and z", name);
    points.chains = (struct list){&chain, 1, 1};
    const struct frame unmoved = frame_at((struct vec){0});
    place_mesh(model, &points, name, "", &unmoved);
}
