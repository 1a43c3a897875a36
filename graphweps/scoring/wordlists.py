"""Words that are commoner than a table of English pages from 2006 can know."""

_WEB = """
    accept account accounts ad ads advertisement advertising affiliate amazon analytics android app apps avatar blog
    bluesky bookmark browse browser browsing captcha ccpa chatgpt click clicking comments connect connections consent
    continue cookie cookies copyright coronavirus covid dashboard device devices discord download email emoji endorse
    endorsements facebook faq feed flickr follow follower followers following forgot gdpr github gmail google hashtag
    http https inbox instagram ios ipad iphone javascript join likes linkedin livestream log login logout mastodon menu
    message messenger newsletter newsletters notifications online opt password paypal paywall permalink personalise
    personalised personalize personalized pinterest podcast podcasts policy post posts preferences premium privacy
    profile profiles reddit register reject reply repost reserved retweet rights selfie settings share shares sign
    signin signing signup site sitemap skip smartphone snapchat sponsored spotify subscribe subscriber subscribers
    subscription substack tap telegram terms threads tiktok tracking trending tumblr tweet tweets twitter unlock
    unsubscribe upload username view views vimeo webinar website whatsapp wifi wikipedia wordpress www youtube zoom
"""
WEB_WORDS = frozenset(_WEB.split())
"""What sites say of themselves, and what everybody has been saying since."""

_NEWS = """
    according added comment commented explained interview officials reported reporter reporters reporting said say
    saying says spokesman spokesperson spokeswoman statement told
    monday tuesday wednesday thursday friday saturday sunday today tonight yesterday
"""
NEWS_WORDS = frozenset(_NEWS.split())
"""What stands beside anybody's name in a news report."""

_FUNCTION = """
    aber alle allem als auch beim bereits dabei damit dann dass denn diese diesem diesen dieser dieses doch dort durch
    eine einem einen einer eines etwa gegen gibt habe haben hatte heute hier ihre ihrem ihren ihrer immer jahr jahre
    jahren jetzt kann keine können mehr muss nach neue neuen nicht noch oder ohne sagt sagte schon sehr sein seine
    seinem seinen seiner seit sich sind sowie über unter viele waren wenn werden wieder wird wurde wurden zwei zwischen
    ainsi alors année années après aussi autre autres avait avant avec avoir bien cela cette chez comme dans depuis deux
    donc dont elle elles encore entre était être faire fait leur leurs lors mais même nous notre pendant peut plus pour
    sans selon sont sous tous tout toute toutes très vers votre vous
    ahora algo años antes aunque cada como cuando desde después dijo donde durante ella ellos esta está están estas este
    esto estos había hace hacia hasta otra otras otro otros para pero porque puede según sido sobre solo también tiene
    todo todos tras
    agli alla anche anni aveva come dalla degli della delle dello detto dopo dove essere hanno loro molto negli nella
    nelle ogni perché prima quando quella quello questa questo sono stata stato sulla tutti tutto
    ainda anos após depois disse então isso mesmo muito numa onde pela pelas pelo pelos seus suas também
    alle daar deze door geen haar hebben heeft jaar maar meer naar niet omdat onder sinds tijdens veel voor waar werd
    worden wordt zich zijn zoals
    också eller efter etter från hade havde hennes ikke inte kommer mellan mycket også sedan siden skal till under vara
    være
    będzie była było jako jego jest która które który może oraz przez roku także tego tylko
    более будет была были было быть года году если есть когда которая которые который может после также того только
    чтобы этого этом
"""
FUNCTION_WORDS = frozenset(_FUNCTION.split())
"""The longer function words of the larger European languages. They count only on pages that the table cannot read."""
