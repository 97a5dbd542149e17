# The usual mixed models of a reference game: words and accuracy by block, with any factors.
#
#   deixis export --format trials --study ID --output trials.csv
#   Rscript mixed-model.R trials.csv
#
# Needs lme4. The table needs game, trial, block, target, description and correct.
suppressPackageStartupMessages(library(lme4))

path <- commandArgs(trailingOnly = TRUE)
if (length(path) != 1) stop("give one table of trials")
trials <- read.csv(path, colClasses = "character", na.strings = "", encoding = "UTF-8")
if (length(unique(trials[["study"]])) > 1) stop("export one study at a time, with --study")
if ("excluded" %in% names(trials)) trials <- trials[!as.logical(trials$excluded) %in% TRUE, ]
if (!"words" %in% names(trials)) {
  trials$words <- ifelse(is.na(trials$description), 0, lengths(strsplit(trimws(trials$description), "\\s+")))
}
trials$words <- as.numeric(trials$words)
trials$correct <- as.logical(trials$correct)
# From 0, so that the intercept and each factor's effect are those of the first block.
trials$block <- as.numeric(trials$block) - min(as.numeric(trials$block))

# The treatment, each factor and the part stand side by side in the table.
ends <- which(names(trials) %in% c("treatment", "part"))
design <- if (length(ends)) names(trials)[min(ends):max(ends)] else character()
# With sum coding, the slope of block is the mean of the cells' slopes.
options(contrasts = c("contr.sum", "contr.poly"))

fit <- function(outcome, rows, model, ...) {
  if (nrow(rows) == 0) return(cat("\nNo trial has a value for", outcome, "\n"))
  varies <- Filter(function(name) length(na.omit(unique(rows[[name]]))) > 1, c("block", design))
  fixed <- if (length(varies)) paste(varies, collapse = " * ") else "1"
  slope <- if ("block" %in% varies) "block" else "1"
  formula <- sprintf("%s ~ %s + (%s | game) + (1 | target)", outcome, fixed, slope)
  cat("\n==", formula, "\n")
  print(summary(model(as.formula(formula), data = rows, ...)), correlation = FALSE)
}

# A trial has a row for each listener, but only one description.
spoken <- trials[!duplicated(trials[c("game", "trial")]) & trials$words > 0, ]
fit("log(words)", spoken, lmer, control = lmerControl(optimizer = "bobyqa"))
fit("correct", trials[!is.na(trials$correct), ], glmer,
    family = binomial, control = glmerControl(optimizer = "bobyqa"))
