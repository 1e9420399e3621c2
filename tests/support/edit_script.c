#include "support/edit_script.h"

#include "support/file_invariants.h"
#include "support/pile.h"
#include "support/specimen.h"
#include <stdlib.h>
#include <string.h>

/* Where the parts of an edit lie. */
enum {
    CALL,
    DEPTH,
    VALUE,
    TURNS = VALUE + 4
};

struct step {
    podfmt_file *file;
    struct specimen_member at;
    uint32_t call, value;
    podfmt_error error;
    bool misread; /* the field does not hold what it was given */
};

static void find_field(struct step *step, const uint8_t *turns, size_t depth)
{
    struct specimen_member *at = &step->at, parent;
    *at = (struct specimen_member){.type = PODFMT_TYPE_RECORD};
    for (size_t i = 0; i < depth && at->type >= PODFMT_TYPE_LIST; i++) {
        parent = *at;
        size_t count = specimen_member(step->file, parent.path, SIZE_MAX, at);
        if (count > 0)
            specimen_member(step->file, parent.path, turns[i] % count, at);
    }
}

static podfmt_status set_number(struct step *step)
{
    double value = step->call % 2 ? (int32_t)step->value : (int8_t)step->value % 8, now = 0;
    if (step->at.type == PODFMT_TYPE_FX)
        value /= PODFMT_FX_ONE;
    if (step->at.type == PODFMT_TYPE_F32)
        value = (float)value;
    if (podfmt_set_real(step->file, step->at.path, value, &step->error))
        return step->error.code;
    step->misread = !podfmt_get_real(step->file, step->at.path, &now, NULL) && now != value;
    return PODFMT_OK;
}

static podfmt_status set_text(struct step *step)
{
    static const char *const words[] = {"NEANT",        "GOURAUD",       "FLAT",
                                        "TEXGOU",       "LFSPTH",        "SRPATH",
                                        "wrongway.ani", "ANIME SECTEUR", "PLANS CONTRAINTES"};
    char own[5] = {0}, now[PODFMT_TEXT_SIZE];
    for (int i = 0; i < 4; i++)
        own[i] = (char)(step->value >> 8 * i);
    const char *text = step->call % 2 ? own : words[step->value % (sizeof words / sizeof *words)];
    if (podfmt_set_text(step->file, step->at.path, text, &step->error))
        return step->error.code;
    step->misread =
        podfmt_get_text(step->file, step->at.path, now, sizeof now, NULL) || strcmp(now, text) != 0;
    return PODFMT_OK;
}

static uint8_t *random_bytes(uint32_t seed, size_t size)
{
    uint8_t *bytes = malloc(size + 1);
    if (!bytes)
        abort();
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)specimen_random(&seed);
    return bytes;
}

static podfmt_status set_bytes(struct step *step)
{
    size_t size = step->call % 2 ? step->at.size : step->value % 300;
    uint8_t *bytes = random_bytes(step->value, size);
    podfmt_status status = podfmt_set_bytes(step->file, step->at.path, bytes, size, &step->error);
    free(bytes);
    return status;
}

static podfmt_status change_length(struct step *step)
{
    size_t index = (step->value & 0xFF) % (step->at.size + 2), count = (step->value >> 8) % 4;
    size_t now = 0, expected = step->call % 2 ? step->at.size + count : step->at.size - count;
    if ((step->call % 2 ? podfmt_insert : podfmt_remove)(step->file, step->at.path, index, count,
                                                         &step->error))
        return step->error.code;
    step->misread = podfmt_get_count(step->file, step->at.path, &now, NULL) || now != expected;
    return PODFMT_OK;
}

static podfmt_status splice(struct step *step)
{
    size_t index = (step->value & 0xFF) % (step->at.size + 2);
    return podfmt_splice(step->file, step->at.path, index, (step->value >> 8) % 3,
                         (step->value >> 16) % 3, &step->error);
}

/* Hands back the numbers that are there, with one of them changed. */
static podfmt_status set_numbers(struct step *step)
{
    double numbers[200];
    size_t count;
    if (podfmt_get_numbers(step->file, step->at.path, numbers, 200, &count, &step->error))
        return step->error.code;
    if (count > 0)
        numbers[(step->value >> 8) % count] = step->value % 8;
    return podfmt_set_numbers(step->file, step->at.path, numbers, count, &step->error);
}

static podfmt_status set_mesh(struct step *step)
{
    podfmt_vec3 vertices[5];
    podfmt_face faces[2];
    uint32_t seed = step->value, shift = step->value % 16;
    for (int i = 0; i < 5; i++)
        vertices[i] = (podfmt_vec3){(int32_t)specimen_random(&seed) / (1 << shift),
                                    (int32_t)specimen_random(&seed) / (1 << shift),
                                    (int32_t)specimen_random(&seed) / (1 << shift)};
    for (uint32_t i = 0; i < 2; i++)
        faces[i] = (podfmt_face){
            i ? "m" : NULL, 3 + i, {0, 1, 2 + i, 4}, .shading = specimen_random(&seed) % 5};
    return podfmt_set_mesh(step->file, step->at.path, vertices, (step->value >> 8) % 6, faces,
                           (step->value >> 16) % 3, &step->error);
}

/* Whichever of the typed edits suits the place. */
static podfmt_status set_content(struct step *step)
{
    const char *path = step->at.path;
    podfmt_picture picture;
    if (!podfmt_get_picture(step->file, path, &picture, NULL) && picture.pixels) {
        uint8_t *rgba = random_bytes(step->value, (size_t)picture.width * picture.height * 4);
        podfmt_status status = podfmt_set_picture(step->file, path, rgba, picture.width,
                                                  picture.height, NULL, &step->error);
        free(rgba);
        return status;
    }
    static const int16_t pcm[] = {-32768, -1, 0, 1, 300, 32767, 128};
    podfmt_kind kind = podfmt_file_layout(step->file)->kind;
    if (kind == PODFMT_KIND_SOUND_BANK)
        return podfmt_set_sound(step->file, path, pcm, step->value % 8, &step->error);
    if (kind == PODFMT_KIND_DICTIONARY)
        return podfmt_set_string(step->file, step->value % 256, "\xC3\xA9t\xC3\xA9", &step->error);
    return set_mesh(step);
}

static podfmt_status make_edit(struct step *step)
{
    uint32_t type = step->at.type;
    if (step->call % 16 == 14)
        return set_numbers(step);
    if (type == PODFMT_TYPE_RECORD || step->call >= 240)
        return set_content(step);
    if (type == PODFMT_TYPE_LIST)
        return step->call % 8 == 4 ? splice(step) : change_length(step);
    if (type == PODFMT_TYPE_BYTES || step->call >= 224)
        return set_bytes(step);
    return type <= PODFMT_TYPE_F32 ? set_number(step) : set_text(step);
}

const char *edit_broken_promise(podfmt_file *file, const uint8_t *edit, podfmt_status *status)
{
    struct step step = {file, .call = edit[CALL]};
    for (int i = 0; i < 4; i++)
        step.value |= (uint32_t)edit[VALUE + i] << 8 * i;
    find_field(&step, edit + TURNS, 1 + edit[DEPTH] % (EDIT_SIZE - TURNS));

    struct pile before = {0}, after = {0};
    bool was_saved = !pile_save(&before, file, NULL);
    *status = make_edit(&step);
    const char *broken = step.misread ? "a field holds what it was given" : NULL;
    if (*status)
        broken = error_broken_promise(*status, &step.error);
    if (*status && was_saved && !pile_save(&after, file, NULL) &&
        !pile_holds(&after, before.data, before.size))
        broken = "a failed edit changes nothing";
    pile_free(&before);
    pile_free(&after);
    return broken;
}

void edit_at_random(uint8_t *edit, uint32_t *random)
{
    for (size_t i = 0; i < EDIT_SIZE; i++)
        edit[i] = (uint8_t)specimen_random(random);
}
