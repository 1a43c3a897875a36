import pytest

from graphweps.errors import SettingsError
from graphweps.settings import load_settings


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('preset = "DEFAULT"', "there is no preset 'DEFAULT'. Choose from default, kiesel"),
        ("treshold = 0.3", "unknown setting 'treshold'. Did you mean 'threshold'?"),
        ("threshold = 50", "threshold is 50. Expected `float` <= 1"),
        ("threshold = nan", "threshold is nan"),
        ('linkage = "ward"', "linkage is 'ward'. Choose from single, average"),
        ('[attributes.phone]\nmust_link = "0"', "attributes.phone.must_link is '0'. Expected `float"),
        ("[attributes]\nphone = 0", "attributes.phone is 0, and must be a table"),
        ('attributes = ["phone"]', "attributes is ['phone']"),
        ("[limits]\npage_bytes = 0", "limits.page_bytes is 0"),
        ("format_version = 2", "format_version 2 needs a newer graphweps"),
        ("threshold = 0,5", "not valid TOML"),
    ],
)
def test_a_bad_setting_is_named_with_its_file(tmp_path, content, message):
    (tmp_path / "mine.toml").write_text(content)
    with pytest.raises(SettingsError) as refusal:
        load_settings(config=tmp_path / "mine.toml")
    assert f"mine.toml: {message}" in str(refusal.value)


def test_a_file_as_notepad_saves_it(tmp_path):
    (tmp_path / "mine.toml").write_bytes(b'\xef\xbb\xbfpreset = "kiesel"\r\nthreshold = 1\r\n')
    assert load_settings(config=tmp_path / "mine.toml") == load_settings("kiesel", threshold=1.0)
