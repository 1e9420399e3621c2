/* What each kind of file is and can do, and what a file's name says of it. */
#ifndef PODFMT_KINDS_H
#define PODFMT_KINDS_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    PODFMT_TRAIT_POD = 1 << 0,         /* of POD; otherwise of Live for Speed */
    PODFMT_TRAIT_CAR = 1 << 1,         /* its scene is a car */
    PODFMT_TRAIT_COURSE = 1 << 2,      /* its scene is a track, or lies on one */
    PODFMT_TRAIT_SHEET = 1 << 3,       /* it is drawn as a sheet of its pictures */
    PODFMT_TRAIT_VERSIONS = 1 << 4,    /* it has a version and a release */
    PODFMT_TRAIT_BODY_SETS = 1 << 5,   /* it has a scene for each of three body sets */
    PODFMT_TRAIT_LAYERS = 1 << 6,      /* it has layers, LODs and a skin */
    PODFMT_TRAIT_TAKES_MODELS = 1 << 7 /* a changed model can go back into it */
};

typedef struct podfmt_kind_info {
    const char *title;     /* for people: "POD car" */
    const char *group;     /* a heading over files of this and similar kinds: "POD cars" */
    const char *extension; /* as the game spells it: ".IMG"; ".BV" where the version follows */
    uint32_t traits;       /* PODFMT_TRAIT_* */
} podfmt_kind_info;

/* A static record, also for PODFMT_KIND_UNKNOWN. NULL for a kind that this library lacks. */
PODFMT_API const podfmt_kind_info *podfmt_about_kind(podfmt_kind kind);

typedef struct podfmt_name_info {
    podfmt_kind kind; /* PODFMT_KIND_UNKNOWN also for ".BIN", which several kinds have */
    /* The rest is 0 and "" unless the name is that of a POD car or track. */
    int32_t version;
    int32_t bits;     /* of that version's pixels: 8 or 16 */
    char family[256]; /* the same for all versions of one car or track: "ARC.BV" for "arc.bv4" */
} podfmt_name_info;

/* Fills `info` with what a name claims, in any letter case. Folders before it do not count. */
PODFMT_API void podfmt_about_name(const char *name, podfmt_name_info *info);

#ifdef __cplusplus
}
#endif

#endif
