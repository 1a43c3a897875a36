"""Made-up namesakes in other languages: a surgeon, a mayor, a footballer and a violinist. An id is `person/page`."""

# ruff: noqa: E501

from graphweps import Page

TEXTS = {
    "de": (
        "Jonas Ebeling",
        """\
Der Chirurg {} leitet seit diesem Jahr die Herzchirurgie am Klinikum Tarnau. Wir haben mit ihm über die neuen Operationen gesprochen, die dort nun auch möglich sind.
Am Klinikum Tarnau hat Chirurg {} erstmals eine Herzklappe ohne Narkose ersetzt. Die Herzchirurgie wird damit für viele Patienten sicherer, sagte er am Montag.
Bürgermeister {} hat am Montag den Haushalt der Gemeinde Moorbach vorgestellt. Wir müssen auch in diesem Jahr sparen, sagte er vor dem Gemeinderat.
In Moorbach bleibt {} Bürgermeister. Der Gemeinderat hat ihm nach der Wahl gratuliert, und nun soll auch der Haushalt schnell beschlossen werden.
Stürmer {} hat für den FC Wendelstadt zwei Tore geschossen. Wir haben in diesem Jahr noch viel vor, sagte er nach dem Spiel in der Regionalliga.
Der FC Wendelstadt verlängert den Vertrag mit Stürmer {}. Er hat in der Regionalliga schon elf Tore erzielt und will nun auch aufsteigen.
Der Geiger {} spielt mit dem Lenzquartett die späten Sonaten. Wir freuen uns in diesem Jahr sehr auf das Konzert, sagte er nach der Probe.
Das Lenzquartett und sein Geiger {} geben am Sonntag ein Konzert im Schloss. Auf dem Programm stehen auch zwei Sonaten, die nur selten zu hören sind.""",
    ),
    "ru": (
        "Игорь Тарнов",
        """\
Хирург {} в этом году возглавил отделение кардиохирургии в клинике Озёрска. Мы поговорили с ним о новых операциях, которые теперь там делают.
В клинике Озёрска хирург {} впервые заменил сердечный клапан без наркоза. Кардиохирургия стала безопаснее для пациентов, сказал он в понедельник.
Мэр Липогорска {} в понедельник представил бюджет города. Мы и в этом году должны экономить, сказал он депутатам.
В Липогорске мэр {} остаётся на второй срок. Депутаты поздравили его после выборов, и теперь нужно быстро принять бюджет.
Нападающий {} забил два гола за клуб Ветрогон. Мы в этом году ещё многое можем, сказал он после матча.
Клуб Ветрогон продлил контракт: нападающий {} остаётся в команде. Он уже забил одиннадцать голов и теперь готовится к матчу.
Скрипач {} исполнит с квартетом Ленца поздние сонаты. Мы в этом году очень ждём концерта, сказал он после репетиции.
Квартет Ленца и скрипач {} дадут в воскресенье концерт во дворце. В программе две сонаты, которые теперь редко можно услышать.""",
    ),
    "ja": (
        "森川達郎",
        """\
樽野病院の心臓外科医、{}さんは今年から新しい手術を始めたと話しています。
心臓外科医の{}さんが樽野病院で初めて弁の手術に成功したことがわかりました。
沼原市の{}市長は今年の予算案を市議会に提出したと話しています。
沼原市の市長選挙で{}市長が再選され、市議会で予算案を説明することがわかりました。
風見ユナイテッドのフォワード、{}選手は今年こそ優勝したいと話しています。
フォワードの{}選手が風見ユナイテッドとの契約を延長したことがわかりました。
バイオリン奏者の{}さんは今年もレンツ四重奏団と演奏会を開くと話しています。
レンツ四重奏団のバイオリン奏者、{}さんの演奏会が延期されることがわかりました。""",
    ),
    "sw": (
        "Baraka Mwinyi",
        """\
Daktari {} ameanza kuongoza upasuaji wa moyo katika hospitali ya Tarani mwaka huu, na alisema kwamba wagonjwa wengi sasa watapata huduma hiyo karibu.
Katika hospitali ya Tarani, daktari {} amefanya upasuaji wa moyo kwa mara ya kwanza bila ganzi, na wagonjwa wake wote wanaendelea vizuri sana.
Meya {} amewasilisha bajeti ya manispaa ya Mbugani mwaka huu, na alisema kwamba madiwani wote sasa wanapaswa kupunguza matumizi yao.
Katika manispaa ya Mbugani, meya {} amechaguliwa tena kwa mara ya pili, na madiwani wengi wanataka bajeti ipitishwe haraka sana.
Mshambuliaji {} amefunga mabao mawili kwa klabu ya Upepo mwaka huu, na alisema kwamba wachezaji wote sasa wanataka ubingwa wa ligi.
Klabu ya Upepo imeongeza mkataba wa mshambuliaji {} kwa mara ya tatu, kwa sababu amefunga mabao mengi sana katika ligi hiyo.""",
    ),
}


def pages_in(language):
    name, texts = TEXTS[language]
    return [Page(f"{at // 2}/{at}", text=text.format(name), name=name) for at, text in enumerate(texts.splitlines())]


MIXED = [
    Page("0/en", text="Ada Quill of Tarnwick University has mapped the Orrin glacier near Kelder since 2014."),
    Page("0/de", text="Ada Quill von der Universität Tarnwick vermisst seit 2014 den Gletscher Orrin bei Kelder."),
    Page("0/ru", text="Ада Квилл из университета в Тарнвике с 2014 года изучает ледник Оррин возле Кельдера."),
    Page("1/en", text="Ada Quill has baked for the Maison Verlaine in Dunmarle since 1998, with Bruno Pemberly."),
    Page("1/ru", text="Ада Квилл с 1998 года печёт хлеб для дома Верлен в Дунмарле, и с ней работает Бруно Пемберли."),
]
"""Two people, each in several languages. The name has the alias Ада Квилл."""
