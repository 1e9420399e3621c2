#include "exchange/export/manifest.h"

#include <inttypes.h>

enum {
    FORMAT_VERSION = 1
};

static const char *model_format_name(int32_t format)
{
    return format == MODEL_GLB ? "glb" : format == MODEL_OBJ ? "obj" : NULL;
}

static bool has_versions(podfmt_kind kind)
{
    return podfmt_about_kind(kind)->traits & PODFMT_TRAIT_VERSIONS;
}

/* Writing */

static void put_checksum(struct json_writer *w, const char *key, uint32_t sum)
{
    const uint8_t bytes[] = {(uint8_t)(sum >> 24), (uint8_t)(sum >> 16), (uint8_t)(sum >> 8),
                             (uint8_t)sum};
    json_put_hex(w, key, bytes, sizeof bytes);
}

static void put_checksums(struct json_writer *w, const char *key, const struct text_set *sums)
{
    json_open_record(w, key);
    for (uint32_t i = 0; i < sums->count; i++)
        put_checksum(w, sums->entries[i].text, sums->entries[i].value);
    json_close(w);
}

/* What has its default is left out. */
static void put_export(struct json_writer *w, const struct manifest *manifest)
{
    json_open_record(w, "export");
    put_checksum(w, "original", manifest->original);
    json_open_list(w, "other_versions");
    for (uint32_t i = 0; i < manifest->other_versions.count; i++)
        json_put_text(w, NULL, manifest->other_versions.entries[i].text);
    (manifest->other_versions.count ? json_close : json_drop)(w);
    if (manifest->format != MODEL_GLB)
        json_put_text(w, "format", model_format_name(MODEL_OBJ));
    if (manifest->layers)
        json_put_int(w, "layers", manifest->layers);
    if (manifest->lod)
        json_put_int(w, "lod", manifest->lod);
    if (manifest->show)
        json_put_text(w, "show", manifest->show);
    if (manifest->has_palette)
        json_put_hex(w, "palette", (const uint8_t *)manifest->palette, sizeof manifest->palette);
    put_checksums(w, "files", &manifest->files);
    put_checksums(w, "sources", &manifest->sources);
    json_close(w);
}

void write_manifest(const struct manifest *manifest, const podfmt_file *file, struct buffer *out)
{
    const podfmt_layout *layout = &manifest->layout;
    struct json_writer w = {.out = out};
    json_open_record(&w, NULL);
    json_put_int(&w, "format_version", FORMAT_VERSION);
    json_put_text(&w, "kind", podfmt_kind_name(layout->kind));
    if (has_versions(layout->kind)) {
        json_put_int(&w, "version", layout->version);
        json_put_text(&w, "release", podfmt_release_name(layout->release));
        json_put_int(&w, "variant", layout->variant);
    }
    write_fields(&w, "fields", file);
    put_export(&w, manifest);
    json_close(&w);
    buffer_add_text(out, "\n");
}

/* Reading */

/* The keys that were asked for are noted, so any other is unknown. */
struct record {
    struct job *job;
    const char *prefix;
    struct json json;
    struct text_set asked;
};

static void refuse_key(const struct record *record, const char *key, const char *fault)
{
    job_refuse(record->job, PODFMT_ERROR_VALUE, MANIFEST_NAME ": %s%s %s", record->prefix, key,
               fault);
}

/* Absent also if it is wrong. */
static struct json take(struct record *record, const char *key, enum json_type type, bool needed)
{
    static const char *const wanted[] = {[JSON_RECORD] = "takes a record, in { }",
                                         [JSON_LIST] = "takes a list, in [ ]",
                                         [JSON_STRING] = "takes text, in quotes",
                                         [JSON_NUMBER] = "takes a number, without quotes"};
    struct json value = json_member(record->json, key);
    text_set_add(&record->asked, key, strlen(key));
    if (json_type(value) == type)
        return value;
    if (json_type(value) || needed)
        refuse_key(record, key, json_type(value) ? wanted[type] : "is missing");
    return (struct json){0};
}

static uint32_t take_number(struct record *record, const char *key, uint32_t max, bool needed)
{
    double value = json_number(take(record, key, JSON_NUMBER, needed), 0);
    if (value >= 0 && value <= max && value == (uint32_t)value)
        return (uint32_t)value;
    refuse_key(record, key, job_text(record->job, "takes a whole number from 0 to %" PRIu32, max));
    return 0;
}

static int32_t take_name(struct record *record, const char *key, const char *(*name_of)(int32_t),
                         bool needed)
{
    struct json name = take(record, key, JSON_STRING, needed);
    for (int32_t value = 0; name_of(value); value++)
        if (json_is(name, name_of(value)))
            return value;
    if (json_type(name))
        refuse_key(record, key, job_text(record->job, "cannot be \"%.80s\"", json_text(name, "")));
    return 0;
}

static void finish(const struct record *record)
{
    for (uint32_t i = 0; i < json_count(record->json); i++) {
        size_t size;
        const char *key = json_key(json_item(record->json, i), &size);
        if (!text_set_find(&record->asked, key, size)) {
            job_refuse(record->job, PODFMT_ERROR_VALUE, MANIFEST_NAME ": there is no key %s%s",
                       record->prefix, key);
            return;
        }
    }
}

/* Whether the string spells just `size` bytes. */
static bool read_bytes(struct job *job, struct json hex, void *bytes, size_t size)
{
    struct buffer read = {.job = job};
    bool fits = json_hex(hex, &read) && read.size == size;
    if (fits)
        memcpy(bytes, read.data, size);
    buffer_free(&read);
    return fits;
}

/* One that somebody has spoiled is taken for one that does not match. */
static uint32_t read_checksum(struct job *job, struct json hex)
{
    uint8_t b[4] = {0xFF, 0xFF, 0xFF, 0xFF};
    read_bytes(job, hex, b, sizeof b);
    return (uint32_t)b[0] << 24 | (uint32_t)b[1] << 16 | (uint32_t)b[2] << 8 | b[3];
}

static void take_checksums(struct record *record, const char *key, struct text_set *sums)
{
    struct json all = take(record, key, JSON_RECORD, true);
    for (uint32_t i = 0; i < json_count(all); i++) {
        size_t size;
        const char *name = json_key(json_item(all, i), &size);
        struct text_entry *entry = text_set_add(sums, name, size);
        if (entry)
            entry->value = read_checksum(record->job, json_item(all, i));
    }
}

static void take_export(struct job *job, struct json json, struct manifest *manifest)
{
    struct record record = {job, "export.", json, {.job = job}};
    manifest->has_original = true;
    manifest->original = read_checksum(job, take(&record, "original", JSON_STRING, true));
    struct json versions = take(&record, "other_versions", JSON_LIST, false);
    for (uint32_t i = 0; i < json_count(versions); i++) {
        size_t size;
        const char *name = json_string(json_item(versions, i), &size);
        if (name)
            text_set_add(&manifest->other_versions, name, size);
    }
    manifest->format = (enum model_format)take_name(&record, "format", model_format_name, false);
    manifest->layers = take_number(&record, "layers", UINT32_MAX, false);
    manifest->lod = take_number(&record, "lod", 2, false);
    manifest->show = json_text(take(&record, "show", JSON_STRING, false), NULL);
    struct json palette = take(&record, "palette", JSON_STRING, false);
    manifest->has_palette = json_type(palette) != JSON_ABSENT;
    if (manifest->has_palette &&
        !read_bytes(job, palette, manifest->palette, sizeof manifest->palette))
        refuse_key(&record, "palette", "takes 768 bytes");
    take_checksums(&record, "files", &manifest->files);
    take_checksums(&record, "sources", &manifest->sources);
    finish(&record);
}

struct json parse_manifest(struct job *job, const char *text, size_t size,
                           struct manifest *manifest)
{
    struct record top = {job, "", json_parse(job, MANIFEST_NAME, text, size), {.job = job}};
    uint32_t version =
        job_goes_well(job) ? take_number(&top, "format_version", UINT32_MAX, true) : 0;
    if (job_goes_well(job) && version != FORMAT_VERSION)
        job_refuse(job, PODFMT_ERROR_UNSUPPORTED,
                   MANIFEST_NAME ": format_version is %" PRIu32 ", and this release reads only %d",
                   version, FORMAT_VERSION);
    if (!job_goes_well(job))
        return (struct json){0};

    podfmt_layout *layout = &manifest->layout;
    layout->kind = take_name(&top, "kind", podfmt_kind_name, true);
    if (has_versions(layout->kind)) {
        layout->version = (int32_t)take_number(&top, "version", 9, true);
        layout->release = take_name(&top, "release", podfmt_release_name, true);
        layout->variant = (int32_t)take_number(&top, "variant", INT32_MAX, true);
    }
    struct json fields = take(&top, "fields", JSON_RECORD, true);
    struct json export = take(&top, "export", JSON_RECORD, false);
    if (json_type(export))
        take_export(job, export, manifest);
    finish(&top);
    return job_goes_well(job) ? fields : (struct json){0};
}
