#include "cli/command.h"

const struct command diff_command = {
    .name = "diff", .arguments = "", .summary = "", .example = "", .min_arguments = 99};
