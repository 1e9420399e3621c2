#include "expect.h"

#include <stdio.h>

podfmt_error failure;

const char *spelled(const char *format, ...)
{
    char text[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return (const char *)bytes_of(text, strlen(text)).data;
}

bool text_has(const char *text, const char *words)
{
    if (!strstr(text, words))
        fprintf(stderr, "\"%s\" lacks \"%s\"\n", text, words);
    return strstr(text, words) != NULL;
}

bool ended_with(podfmt_status status, podfmt_status expected, const char *words)
{
    if (status != expected) {
        fprintf(stderr, "status %d, not %d: %s\n", (int)status, (int)expected,
                status ? failure.message : "");
        return false;
    }
    return status == PODFMT_OK || (failure.code == status && text_has(failure.message, words));
}

/* Files */

static void free_options(void *options)
{
    podfmt_options_free(options);
}

static void free_file(void *file)
{
    podfmt_file_free(file);
}

podfmt_options *options_for_name(const char *name)
{
    podfmt_options *options = kept_until_exit(podfmt_options_new(), free_options);
    podfmt_options_set_name(options, name);
    return options;
}

podfmt_options *options_with(podfmt_option option, int64_t value)
{
    podfmt_options *options = options_for_name(NULL);
    assert_ok(podfmt_options_set(options, option, value, &failure));
    return options;
}

podfmt_file *lasting_file(podfmt_file *file)
{
    assert_ok(file ? PODFMT_OK : failure.code);
    return kept_until_exit(file, free_file);
}

podfmt_file *new_file(podfmt_kind kind, int32_t version, podfmt_release release)
{
    return lasting_file(
        podfmt_file_new(&(podfmt_layout){kind, version, release, 0}, NULL, &failure));
}

podfmt_file *load_bytes(struct bytes bytes, const char *name)
{
    return lasting_file(
        podfmt_load_memory(bytes.data, bytes.size, options_for_name(name), &failure));
}

podfmt_file *load_data(const char *name)
{
    return lasting_file(podfmt_load_path(spelled("tests/data/%s", name), NULL, &failure));
}

struct bytes data_bytes(const char *name)
{
    return bytes_from_path(spelled("tests/data/%s", name));
}

struct bytes saved_bytes(const podfmt_file *file)
{
    struct bytes bytes = {0};
    assert_ok(podfmt_save_memory(file, NULL, 0, &bytes.capacity, &failure));
    bytes.data = lasting_zeros(bytes.capacity);
    assert_ok(podfmt_save_memory(file, bytes.data, bytes.capacity, &bytes.size, &failure));
    return bytes;
}

podfmt_file *reloaded(const podfmt_file *file)
{
    return load_bytes(saved_bytes(file), spelled("X.B%d", (int)podfmt_file_layout(file)->version));
}

void assert_same_bytes(struct bytes bytes, struct bytes expected)
{
    assert_int_equal(bytes.size, expected.size);
    if (memcmp(bytes.data, expected.data, bytes.size) == 0)
        return;
    size_t first = 0;
    while (bytes.data[first] == expected.data[first])
        first++;
    fprintf(stderr, "byte %lu differs\n", (unsigned long)first);
    assert_int_equal(bytes.data[first], expected.data[first]);
}

void assert_saves_as(const podfmt_file *file, struct bytes expected)
{
    assert_same_bytes(saved_bytes(file), expected);
}

void assert_layout(const podfmt_file *file, podfmt_layout expected)
{
    const podfmt_layout *layout = podfmt_file_layout(file);
    assert_int_equal(layout->kind, expected.kind);
    assert_int_equal(layout->version, expected.version);
    assert_int_equal(layout->release, expected.release);
    assert_int_equal(layout->variant, expected.variant);
}

podfmt_kind detected_kind(struct bytes bytes, const char *name)
{
    podfmt_kind kind = -1;
    assert_ok(
        podfmt_detect_memory(bytes.data, bytes.size, options_for_name(name), &kind, &failure));
    return kind;
}

static int count_layout(void *calls, const podfmt_layout *layout)
{
    (void)layout;
    ++*(int *)calls;
    return 0;
}

bool is_refused(struct bytes bytes, const char *name, podfmt_status code, const char *words)
{
    const podfmt_options *options = options_for_name(name);
    podfmt_reader *reader = podfmt_reader_new(options);
    podfmt_reader_on_layout(reader, count_layout);
    int calls = 0;
    podfmt_status streamed = podfmt_reader_run_stream(reader, tap_read, tap_seek,
                                                      tap_of(bytes, SIZE_MAX), &calls, &failure);
    podfmt_reader_free(reader);
    if (!ended_with(streamed, code, words) || calls > 0)
        return false;

    podfmt_file *file = podfmt_load_memory(bytes.data, bytes.size, options, &failure);
    podfmt_status loaded = file ? PODFMT_OK : failure.code;
    podfmt_file_free(file);
    return ended_with(loaded, code, words);
}

static int add_warning(void *lines, const podfmt_error *warning)
{
    assert_int_equal(warning->code, PODFMT_OK);
    assert_true(text_has(warning->message, warning->path));
    add_bytes(lines, warning->message, strlen(warning->message));
    add_bytes(lines, "\n", 1);
    return 0;
}

const char *warnings_of(const podfmt_file *file)
{
    struct bytes lines = bytes_of("", 0);
    assert_ok(podfmt_check(file, add_warning, &lines, &failure));
    return (const char *)lines.data;
}

/* Fields */

double number_at(const podfmt_file *file, const char *path)
{
    double number = 0;
    assert_ok(podfmt_get_real(file, path, &number, &failure));
    return number;
}

size_t count_at(const podfmt_file *file, const char *path)
{
    size_t count = 0;
    assert_ok(podfmt_get_count(file, path, &count, &failure));
    return count;
}

const char *text_at(const podfmt_file *file, const char *path)
{
    char *text = lasting_zeros(PODFMT_TEXT_SIZE);
    assert_ok(podfmt_get_text(file, path, text, PODFMT_TEXT_SIZE, &failure));
    return text;
}

struct bytes bytes_at(const podfmt_file *file, const char *path)
{
    const uint8_t *data = NULL;
    size_t size = 0;
    assert_ok(podfmt_get_bytes(file, path, &data, &size, &failure));
    return bytes_of(data, size);
}

static int copy_field(void *copy, const podfmt_field *field)
{
    *(podfmt_field *)copy = *field;
    return 0;
}

podfmt_field field_at(const podfmt_file *file, const char *path)
{
    podfmt_field field = {0};
    assert_ok(podfmt_visit(file, path, PODFMT_VISIT_ITSELF, copy_field, &field, &failure));
    field.path = field.text = NULL;
    field.bytes = NULL;
    return field;
}

bool has_field(const podfmt_file *file, const char *path)
{
    podfmt_field field;
    podfmt_status status = podfmt_visit(file, path, PODFMT_VISIT_ITSELF, copy_field, &field, NULL);
    assert_true(status == PODFMT_OK || status == PODFMT_ERROR_PATH);
    return status == PODFMT_OK;
}

static const char *member_path(const char *parent, const struct member *member)
{
    return spelled("%s%s%s", parent, *parent ? "." : "", member->path);
}

static bool has_number(const podfmt_file *file, const char *path, double expected)
{
    double number = number_at(file, path);
    if (number != expected)
        fprintf(stderr, "%s is %.17g, not %.17g\n", path, number, expected);
    return number == expected;
}

bool has_numbers(const podfmt_file *file, const char *parent, const struct member *members,
                 size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!has_number(file, member_path(parent, &members[i]), members[i].number))
            return false;
    return true;
}

bool has_list(const podfmt_file *file, const char *path, const double *numbers, size_t count)
{
    for (unsigned i = 0; i < count; i++)
        if (!has_number(file, spelled("%s[%u]", path, i), numbers[i]))
            return false;
    return count_at(file, path) == count;
}

void set_members(podfmt_file *file, const char *parent, const struct member *members, size_t count)
{
    for (size_t i = 0; i < count; i++)
        set_number(file, member_path(parent, &members[i]), members[i].number);
}

/* Containers, and damage */

struct bytes wrapped(struct bytes payload, uint32_t key, uint32_t block_size)
{
    struct bytes file = {0};
    assert_ok(podfmt_wrap(payload.data, payload.size, &(podfmt_cipher){key, block_size},
                          write_to_bytes, &file, NULL, &failure));
    return file;
}

struct bytes unwrapped(struct bytes file)
{
    struct bytes payload = {0};
    podfmt_cipher cipher;
    assert_ok(
        podfmt_unwrap(file.data, file.size, &cipher, write_to_bytes, &payload, NULL, &failure));
    return payload;
}

static int stop_at_path(void *wanted, const podfmt_field *field)
{
    ((podfmt_field *)wanted)->offset = field->offset;
    return strcmp(field->path, ((podfmt_field *)wanted)->path) == 0;
}

size_t offset_of_field(struct bytes file, const char *path)
{
    podfmt_field wanted = {.path = path};
    podfmt_reader *reader = podfmt_reader_new(NULL);
    podfmt_reader_on_field(reader, stop_at_path);
    assert_fails(podfmt_reader_run_memory(reader, file.data, file.size, &wanted, &failure), STOPPED,
                 "");
    podfmt_reader_free(reader);
    return (size_t)wanted.offset;
}

struct bytes with_word(struct bytes file, size_t offset, uint32_t word)
{
    podfmt_cipher cipher;
    bool is_container = !podfmt_unwrap(file.data, file.size, &cipher, NULL, NULL, NULL, NULL);
    struct bytes copy = is_container ? unwrapped(file) : bytes_of(file.data, file.size);
    set_word_at(copy, offset, word);
    return is_container ? wrapped(copy, cipher.key, cipher.block_size) : copy;
}

struct bytes with_field(struct bytes file, const char *path, uint32_t word)
{
    return with_word(file, offset_of_field(file, path), word);
}

const char *new_warnings_of(const podfmt_file *file)
{
    static const char *const of_blanks[] = {
        "params.",
        "wheels[",
        "sectors is empty",
        "grid has no slots",
        "directions[0].grid has no slots",
        "container.block_size",
    };
    struct bytes kept = bytes_of("", 0);
    for (const char *line = warnings_of(file); *line; line = strchr(line, '\n') + 1) {
        size_t i = 0;
        while (i < LENGTH(of_blanks) && strncmp(line, of_blanks[i], strlen(of_blanks[i])) != 0)
            i++;
        if (i == LENGTH(of_blanks))
            add_bytes(&kept, line, strcspn(line, "\n") + 1);
    }
    return kept.size ? (const char *)kept.data : "";
}

const char *field_warnings_of(const podfmt_file *file)
{
    static const char *const of_shapes[] = {"the vertices make it", "is stale", "no longer fits",
                                            "from the center"};
    struct bytes kept = bytes_of("", 0);
    for (const char *line = warnings_of(file); *line; line = strchr(line, '\n') + 1) {
        struct bytes one = bytes_of(line, strcspn(line, "\n") + 1);
        size_t i = 0;
        while (i < LENGTH(of_shapes) && !strstr((const char *)one.data, of_shapes[i]))
            i++;
        if (i == LENGTH(of_shapes))
            add_bytes(&kept, one.data, one.size);
    }
    return kept.size ? (const char *)kept.data : "";
}
