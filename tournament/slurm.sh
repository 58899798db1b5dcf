#!/bin/sh
# Plays one shard of a tournament in each task of a Slurm job array:
#
#     sbatch --array=1-8 --cpus-per-task=4 slurm.sh results match.toml --concurrency 4
#     amoba-tournament report results/*/
#
# The first argument is a folder that every node sees. The rest go to `amoba-tournament run`.
# Submit the same line again to resume. Set AMOBA_TOURNAMENT if the program is not on PATH.
#SBATCH --job-name=amoba-tournament
#SBATCH --requeue
#SBATCH --open-mode=append
set -eu
: "${SLURM_ARRAY_TASK_ID:?submit this with sbatch --array=1-N}"
out=${1:?usage: sbatch --array=1-N slurm.sh FOLDER RUN_ARGUMENTS...}
shift

# A shard is a fixed part of a fixed count, so an array with gaps would play the wrong games.
if [ "$SLURM_ARRAY_TASK_MIN" -ne 1 ] || [ "$SLURM_ARRAY_TASK_MAX" -ne "$SLURM_ARRAY_TASK_COUNT" ]; then
    echo "error: the array must be 1-N with no gaps; shards that are finished exit at once" >&2
    exit 2
fi

exec "${AMOBA_TOURNAMENT:-amoba-tournament}" run "$@" \
    --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT" --out "$out/$SLURM_ARRAY_TASK_ID"
