"""`background`: document frequencies from any pages."""

from graphweps.commands import options
from graphweps.commands.console import progress, say
from graphweps.errors import InputError
from graphweps.settings import load_settings
from graphweps.text.escaping import counted


def background(
    pages: options.Input,
    out: options.OutFile,
    preset: options.Preset = None,
    config: options.Config = None,
    jobs: options.Jobs = None,
) -> None:
    """Count in how many pages each term occurs, for the presets monz-h and monz-i. Any pages serve.

    Terms are stems, unless the preset or the settings file asks for others.

    Example: `graphweps background crawl.warc.gz --out background.json`
    """
    from graphweps.formats.writing import check_replaceable, write_file
    from graphweps.similarity.background import encode_background
    from graphweps.sources.pages import open_pages
    from graphweps.workspace.batch import NameInput, count_frequencies_of
    from graphweps.workspace.workers import available_cores, start_workers

    settings = load_settings(preset, config, window=0)
    check_replaceable(out)
    # Whole pages are counted, so it does not matter whose they are.
    sources = open_pages(pages, None, settings.limits)
    inputs = [NameInput(source.name or "Anyone", (), settings, source) for source in sources]
    with start_workers(min(jobs or available_cores(), len(inputs))) as workers, progress("Counting terms"):
        frequencies = count_frequencies_of(inputs, workers)
    if not frequencies.counts:
        raise InputError(f"{pages}: no page in it has any text to count")
    write_file(out, encode_background(frequencies, settings))
    say(f"Counted {counted(len(frequencies.counts), 'term')} in {counted(frequencies.documents, 'page')}.")
    say(f"Wrote {out}. Use it with: graphweps run INPUT --preset monz-h --background {out} --out DIR")
