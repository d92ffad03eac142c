"""A file keeps its letters, or its note shows the doubt and gives the cure."""

import pytest

from logreg.tables import delimited, read_table

TOWNS = [
    ("cp1252", "ville Besançon Orléans Nîmes Paris Lyon Sète"),
    ("cp1252", "Größe München Köln Berlin Nürnberg Gießen Bonn"),
    ("cp1252", "año Málaga Córdoba Madrid Logroño León Vigo"),
    ("cp1252", "by Tromsø Ålesund Oslo Bodø Bergen Bærum"),
    ("cp1250", "miejscowość Łódź Kraków Gdańsk Poznań Wrocław Płock"),
    ("cp1250", "město Plzeň Brno Děčín Třebíč Přerov Ústí"),
    ("cp1251", "город Москва Казань"),
    ("cp1253", "πόλη Αθήνα Πάτρα"),
    ("cp1254", "şehir İstanbul İzmir Muğla Eskişehir Ağrı Çorum"),
    ("cp1255", "עיר ירושלים חיפה אשדוד נתניה חולון רחובות"),
    ("cp1256", "مدينة القاهرة الرياض دبي عمان بيروت تونس"),
    ("cp932", "都市 東京 さいたま"),
    ("gbk", "城市 北京 上海"),
    ("cp949", "도시 서울 부산 인천 대구 대전 광주"),
]
WORDS = ["año", "café", "£ due", "°C", "it’s", "Tromsø", "½"]


@pytest.fixture
def read(tmp_path):
    def read(content, saved_as, **options):
        (tmp_path / "table.csv").write_bytes(content.encode(saved_as))
        return read_table(tmp_path / "table.csv", **options)

    return read


@pytest.mark.parametrize(("encoding", "words"), TOWNS, ids=[page for page, _ in TOWNS])
def test_a_windows_file_keeps_its_letters(read, encoding, words):
    name, *towns = words.split()
    rows = "".join(f"{town},{n}\n" for n, town in enumerate(towns * 5))
    assert read(f"{name},n\n{rows}", encoding)[name].tolist() == towns * 5


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("word", WORDS)
def test_one_word_of_unicode_is_enough(read, word, encoding):
    table = read(f"y,{word}\r\nyes,48.4\r\nno,28.3\r\n", encoding)
    assert (list(table), table.attrs["notes"]) == (["y", word], [])


@pytest.mark.parametrize(
    ("encoding", "word"), [*(("cp1252", word) for word in WORDS), ("cp1257", "Rīga")]
)
def test_the_note_shows_a_doubtful_word_and_the_cure(read, encoding, word):
    content = f"y,{word}\r\nyes,48.4\r\nno,28.3\r\n"
    table = read(content, encoding)
    (note,) = table.attrs["notes"]
    assert "read as Windows-125" in note
    assert repr(table.columns[1].split()[0]) in note
    assert f'"{encoding}"' in note
    assert list(read(content, encoding, encoding=encoding)) == ["y", word]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_one_accent_at_the_end_of_a_long_file(read, encoding):
    table = read("town,n\n" + "Llanfairpwllgwyngyll,1\n" * 12_000 + "Åre,2\n", encoding)
    assert table["town"].iloc[-1] == "Åre"


@pytest.mark.parametrize(("encoding", "words"), TOWNS, ids=[page for page, _ in TOWNS])
def test_letters_that_come_late_are_read_as_well(read, encoding, words):
    towns = words.split() * 5
    rows = "".join(f"{town},{n}\n" for n, town in enumerate(["x"] * 5000 + towns))
    assert read(f"town,n\n{rows}", encoding)["town"].tolist()[5000:] == towns


@pytest.mark.parametrize(
    "encoding", ["utf-8", "cp932", "utf-16", "utf-16-le", "utf-16-be"]
)
def test_a_block_may_end_anywhere(read, monkeypatch, encoding):
    # In cp932 ポ ends in the byte of a bar, and in UTF-16 上 has that of a newline.
    monkeypatch.setattr(delimited, "BLOCK", 5)
    towns = ["さいたま", "x", "サッポロ", "上田", "東京"] * 3
    assert read("\n".join(["town", *towns]), encoding)["town"].tolist() == towns
