### German. Model-written, and not checked by a native speaker.
### It covers the demo, the stage and the playground. A study's other entries show in English.

## About this language

language-name = Deutsch
direction = ltr
language-note = Diese Übersetzung hat ein Sprachmodell geschrieben.

## The front page

title = Deixis: das Farbenspiel
languages = Sprache
home-title = Drei Farben. Kannst du sagen, welche?
rules = Beide sehen dieselben drei Farben, aber an verschiedenen Stellen. Wer spricht, beschreibt das Ziel; wer zuhört, klickt es an.
reference-title = Deixis: das Beschreibungsspiel
reference-rules = Ein Spiel, in dem du in Worte fasst, was du siehst, und aus Worten errätst, was gemeint ist.
home-example = das mattere der beiden Grüns
home-stored = Nachrichten und Klicks werden für die Forschung auf diesem Server gespeichert. Bitte schreib nichts Persönliches.
way-model = Mit dem Modell spielen
way-model-detail = Ein neuronales Netz, das seine Farbwörter von Menschen gelernt hat, die dieses Spiel spielten.
way-model-absent = Das Modell spricht diese Sprache noch nicht.
knows-names = Auf Deutsch kennt das Modell nur Farbnamen, also halte es einfach.
knows-nothing = Das Modell hat diese Sprache nicht gelernt. Es hört nur zu und rät nach ähnlichen Wörtern.
way-friend = Jemanden einladen
way-friend-detail = Wähle deine Rolle und verschicke den Link. Das Spiel beginnt, sobald er geöffnet wird.
way-stranger = Mit Unbekannten spielen
way-stranger-detail = Wechsle dich mit der nächsten Person ab, die vorbeikommt.
way-stranger-go = Gegenüber finden
way-figures = Figuren benennen
way-figures-detail = Beschreibe sechs seltsame Formen viermal und sieh zu, wie deine Sätze kürzer werden.
way-figures-friend = Mit Bekannten
way-figures-stranger = Mit Unbekannten
way-figures-model = Mit dem Modell benennen
way-figures-model-detail = Es sieht die Figuren nicht. Es richtet sich danach, wie sie genannt wurden, und übernimmt deine Namen.
way-pronouns = Pronomen raten
way-pronouns-detail = Wenn du Französisch liest: Welches Pronomen übersetzt „it“ oder „they“? Spiel gegen das Modell.
way-pronouns-go = Pronomenspiel starten
way-about = Spiele zur Erforschung, wie Menschen Dinge in Worte fassen
way-now = Jetzt spielen
way-now-model = Mit dem Modell, ohne Anmeldung.
way-colours = Farben benennen
way-researchers = Für Forschende
way-study = Eine eigene Studie durchführen
way-study-detail = Nutze eigene Bilder oder Farben, lade per Link ein und exportiere jede Nachricht, ganz ohne Code. Du brauchst ein Konto auf diesem Server oder sein Passwort. Das Dashboard ist auf Englisch.
way-study-new = Studie entwerfen
way-study-dashboard = Zum Dashboard
way-return-game = Zurück zu deinem Spiel
way-return-invitation = Zurück zu deiner Einladung
part-speaker = Sprechen
part-listener = Zuhören
part-turns = Abwechseln

## Getting into a game

connecting = Verbindung wird hergestellt…
needs-script = Dieses Spiel braucht JavaScript. Bitte schalte es ein und lade die Seite neu.
offline = Verbindung verloren. Neuer Versuch…
unavailable = Der Server pausiert. Nichts geht verloren, deine Zeit läuft nicht. Neuer Versuch…
pending = Dein Zug wartet aufs Senden…
pending-leave = Du verlässt das Spiel, sobald der Server antwortet.
back-home = Zurück zum Anfang
reload = Neu laden
play-here = In diesem Tab spielen
invite-title = Warten auf deinen Gast
invite-detail = Verschicke diesen Link und lass diese Seite geöffnet.
invite-link = Einladungslink
invite-copy = Kopieren
invite-copied = Kopiert
invite-local = Diese Adresse funktioniert nur auf diesem Computer. Ist dein Gast woanders, öffne Deixis unter einer Adresse, die er erreichen kann.
way-uncopied = Dein Browser hat den Link nicht kopiert. Er ist markiert, kopiere ihn selbst.
way-host-away = Dein Gegenüber ist gerade nicht da. Sag Bescheid, dass du hier bist: Das Spiel beginnt, sobald seine Seite wieder offen ist.
way-own-link = Das ist deine eigene Einladung
way-own-link-detail = Der Link funktioniert und ist noch unbenutzt. Schick ihn deinem Gast.
way-own-link-play = Beide Seiten selbst spielen
way-next-game = Auf das nächste Spiel warten
way-elsewhere = Jemand wartet in einer anderen Sprache oder einem anderen Spiel. Du kannst mitspielen:
queue-title = Wir suchen ein Gegenüber
queue-detail = Das Spiel beginnt, sobald noch jemand kommt.
queue-offer = Noch ist niemand gekommen. Du kannst weiter warten oder mit dem Modell spielen.
queue-take-model = Mit dem Modell spielen
closed-outdated = Diese Seite ist veraltet
closed-outdated-detail = Lade sie neu, um weiterzumachen, wo du warst.
closed-replaced = In einem anderen Tab geöffnet
closed-replaced-detail = Das Spiel geht im neueren Tab weiter. Du kannst diesen schließen oder das Spiel hierher zurückholen.
closed-taken = Dieses Spiel ist voll
closed-taken-detail = Zwei Personen haben diese Einladung schon benutzt. Wenn du eine davon bist, öffne sie in dem Browser, in dem du gespielt hast.
closed-full = Der Server ist gerade voll
closed-full-detail = Leider spielen gerade zu viele. Bitte versuch es in ein paar Minuten noch einmal.
try-again = Erneut versuchen
closed-not-offered = Dieses Spiel wird nicht angeboten
closed-not-offered-detail = Dieser Server hat diese Sprache oder dieses Gegenüber nicht, oder das Gegenüber ist in einem anderen Spiel.
not-found = Unter dieser Adresse gibt es nichts
not-found-detail = Vielleicht ist der Link unvollständig. Prüfe ihn oder fang neu an.

## A round

round-of = Runde { $round }/{ $rounds }
score = Punkte: { $score }
you-speak = Du sprichst
you-listen = Du hörst zu
prompt-describe = Beschreibe die Zielfarbe
prompt-describe-picture = Beschreibe das Zielbild
prompt-wait = Warte auf den Hinweis
prompt-wait-click = Warte auf den Klick
prompt-click = Welche Farbe ist es?
prompt-click-picture = Welches Bild ist es?
prompt-right = ✓ Richtig
prompt-wrong = ✗ Leider falsch
prompt-ready = Mach dich bereit
awaited-partner = Warten, bis dein Gegenüber bereit ist…
awaited-pictures = Die Bilder werden geladen…
awaited-retry = Ein Bild fehlt noch. Das liegt nicht an dir und kostet dich keine Zeit. Neuer Versuch…
awaited-retry-open = Ein Bild fehlt noch. Das liegt nicht an dir. Neuer Versuch…
place-left = Linke Farbe
place-middle = Mittlere Farbe
place-right = Rechte Farbe
place-picture = Bild { $number } von { $count }
place-marked = { $place }: { $mark }
mark-target = Ziel
mark-found = ✓ Ziel
mark-missed = ✗ Gewählt
mark-pending = Sendet…
enlarge = Größer
enlarged = Die Bilder, vergrößert
enlarged-close = Zurück zum Spiel
belief = Was das Modell tippen würde
belief-later = Der Tipp des Modells folgt nach deinem Klick
belief-tiles = Die Prozente zeigen, was das Modell tippen würde.
chat = Chat
message = Nachricht
message-removed = Nachricht entfernt
send = Senden
hint-speaker = Beschreibe das Ziel…
hint-speaker-picture = Beschreibe das Ziel…
hint-listener = Frag nach…
hint-sent = Nachricht gesendet
note-keys = Wählen per Tastatur: Pfeiltasten, dann Eingabe.
who-you = Du
who-partner = Gegenüber
who-model = Modell
typing = { $who } schreibt
notice-partner-away = Dein Gegenüber ist offline. Deine Runden zählen trotzdem. Wir warten noch
notice-partner-idle = Dein Gegenüber schweigt. Deine Runden zählen trotzdem. Wir warten noch
notice-you-idle-picture = Noch da? Klicke ein Bild an, um im Spiel zu bleiben:
notice-you-idle =
    { $turn ->
        [describe] Noch da? Beschreibe das Ziel, um im Spiel zu bleiben:
        [click] Noch da? Klicke eine Farbe an, um im Spiel zu bleiben:
       *[confirm] Noch da? Bestätige eine Wahl, um im Spiel zu bleiben:
    }
leave = Gehen
leave-title = Dieses Spiel verlassen?
leave-detail = Du kannst nicht wieder einsteigen.
stay = Bleiben
leave-confirm = Spiel verlassen

## In the demo, where nobody is paid, each `KEY-demo` is shown in place of its `KEY`.

unavailable-demo = Der Server pausiert. Nichts geht verloren. Neuer Versuch…
awaited-retry-demo = Ein Bild fehlt noch. Neuer Versuch…
awaited-retry-open-demo = Ein Bild fehlt noch. Neuer Versuch…
notice-partner-away-demo = Dein Gegenüber ist offline. Du kannst gehen oder warten, höchstens
notice-partner-idle-demo = Dein Gegenüber schweigt. Bleibt es dabei, endet das Spiel in

## Refusals

refused-malformed = Der Server konnte das nicht lesen. Bitte versuch es noch einmal.
refused-empty = Schreib zuerst eine Nachricht.
refused-too-long = Zu lang: höchstens { $limit } Zeichen.
refused-too-many = Mehr Nachrichten passen nicht in eine Runde.
refused-not-allowed = Die Regeln dieses Spiels erlauben diese Nachricht nicht.
refused-too-fast = Das war zu viel auf einmal. Bitte etwas langsamer.
refused-wrong-round = Diese Runde war schon vorbei.
refused-not-listener = Nur wer zuhört, kann klicken.
refused-not-described = Warte vor dem Klicken auf die Beschreibung.
refused-already-clicked = Die Farbe dieser Runde ist schon gewählt.
refused-already-clicked-picture = Das Bild dieser Runde ist schon gewählt.
refused-not-playing = Du bist gerade in keinem Spiel.
refused-not-stored = Der Server konnte das noch nicht speichern. Neuer Versuch…
unsent-message = Deine Nachricht war für eine frühere Runde und wurde nicht gesendet.

## What the model says when it listens

model-unsure = Ich bin nicht sicher, welche. Kannst du mehr sagen?
model-undescribed = Welche Farbe ist das Ziel?
model-torn = Ist es { $first } oder { $second }?
model-guessing = Ich weiß es nicht, also rate ich.
model-may-guess = Wenn ich es dann noch nicht weiß, rate ich.
model-waiting = Nur keine Eile.
model-places = Unsere Farben sind an verschiedenen Stellen. Welche Farbe ist es?
model-no-words = Dafür habe ich noch keine Worte. Bitte rate einfach.

## The summary

summary-finished = Spiel beendet
summary-stopped = Das Spiel musste abgebrochen werden
summary-you-left = Du hast dieses Spiel verlassen
summary-partner-left = Dein Gegenüber ist gegangen
summary-score = { $right } von { $rounds } richtig
summary-colours = Farben
summary-listener = Zuhörer
summary-model = Modell
summary-note = Das Modell hörte dieselben Beschreibungen und nahm jeweils die wahrscheinlichste Farbe.
summary-turns-note = Jede Spalte zählt die Runden, in denen diese Seite zugehört hat.
way-again = Noch einmal spielen
way-again-friend = Wenn ihr beide noch einmal spielt, braucht ihr keinen neuen Link.
summary-block = Durchgang
summary-words = Wörter pro Runde
summary-words-note = Gezählt sind die Wörter der Sprechenden. Die meisten Paare brauchen weniger, sobald sie gemeinsame Namen haben.
summary-decimal = { $whole },{ $tenth }
condition-far = Fern
condition-far-detail = alle drei verschieden
condition-split = Gemischt
condition-split-detail = zwei ähnlich
condition-close = Nah
condition-close-detail = alle drei ähnlich

## The pronoun game

pronouns-title = Deixis: das Pronomenspiel
pronouns-rules = Lies einen englischen Satz und seine Übersetzung, und wähle das fehlende französische Pronomen.
pronouns-prompt = Welches Pronomen fehlt?
pronouns-english = Englisch
pronouns-french = Französisch
pronouns-gap = das fehlende Pronomen
pronouns-choose = Deine Wahl
pronouns-also = Ginge auch eines von diesen?
pronouns-other = Ein anderes Wort oder keines
pronouns-confirm = Bestätigen
pronouns-score = Du { $you } : { $model } Modell
pronouns-same = ✓ So steht es auch in der Übersetzung
pronouns-differs = In der Übersetzung steht ein anderes
pronouns-noted = Deine Antwort ist gespeichert
pronouns-pronoun = Pronomen
pronouns-chosen-by = Gewählt von
pronouns-translator = Übersetzung
pronouns-also-yours = Du, außerdem
pronouns-model-written = Die Sätze dieser Demo und ihre Übersetzungen hat ein Modell geschrieben.
pronouns-summary = Einen Punkt bekommt, wer wie die Übersetzung wählt. Eine andere Wahl kann ebenso gutes Französisch sein.

## A study's steps

continue = Weiter
optional = (freiwillig)
no-demo = Auf diesem Server laufen Studien
no-demo-detail = Um teilzunehmen, öffne den Link, den du bekommen hast.
called-title = Dein Spiel ist bereit
missed-title = Bist du noch da?

## A study's default texts

study-survey-native = Ist Deutsch Ihre Muttersprache? | Ja | Nein

## The playground and the stage

way-agent = Oder abwechselnd mit { $name }
way-chat = Mit { $name } spielen
way-chat-detail = { $name } ist ein Chatmodell. Die Nachrichten deines Spiels gehen an einen externen Dienst, der es betreibt.
playground = Die Spielwiese
playground-detail = Klicke eine Farbe an, um sie zu ändern, oder zieh neue. Die Farbe, die du beschrieben hast, bleibt.
playground-hint = Beschreibe eine der Farben…
playground-belief = Was das Modell glaubt, Wort für Wort
playground-says = Was das Modell sagen würde
playground-map = Wo der Ausdruck liegt
playground-map-detail = Der Farbton läuft von links nach rechts, die Sättigung nimmt nach unten ab. Je größer der Punkt, desto eher sagt das Modell dies über diese Farbe.
playground-untrained = Die Spiele, aus denen das Modell lernte, hatten nur Farben einer Helligkeit, 50 %. Mindestens eine hier ist heller oder dunkler, daher sind seine Antworten weniger verlässlich.
playground-speaker = Sprecher
playground-listener = Hörer
playground-ask = Frag nach, wenn du magst…
playground-answer = Antworte oder sag mehr…
playground-offline = Der Server antwortet nicht. Dein Text bleibt erhalten, und die Antwort erscheint, sobald er zurück ist.
stage-welcome = Der Saal gegen das Modell
stage-score = Saal { $room } : { $model } Modell
stage-you = { $name }: { $wins } richtig
stage-join = Mach mit
stage-nickname = Dein Spitzname
stage-enter = Mitmachen
stage-wait = Du bist dabei. Schau auf die Leinwand.
stage-removed = Die Moderation hat deinen Namen entfernt
stage-vote = Welche Farbe ist gemeint? Stimm auf dem Handy ab.
stage-your-vote = Deine Wahl
stage-voted = Stimmen bisher: { $voted }
stage-votes = Die Stimmen des Saals
stage-reveal = Die Auflösung
stage-volunteer = Ich möchte sprechen
stage-volunteered = ✓ Du hast dich gemeldet
stage-model-speaks = Das Modell spricht
stage-guest-speaks = { $name } spricht
stage-show = Auflösen
stage-finish = Beenden
stage-room-wins = Der Saal gewinnt!
stage-model-wins = Das Modell gewinnt
stage-draw = Unentschieden
stage-guests = Im Saal: { $guests }
stage-remove = { $name } entfernen
stage-local = Handys erreichen diese Adresse nicht. Starte Deixis mit --listen 0.0.0.0:3000 und öffne diese Seite über die Adresse dieses Computers im Netz der Handys, etwa http://192.168.1.20:3000/admin. Dann erscheint hier ein QR-Code.
stage-bad-name = Ein Spitzname hat 1 bis 20 Zeichen.
stage-name-taken = Diesen Spitznamen hat schon jemand. Bitte wähle einen anderen.
stage-full = Der Saal ist voll.
stage-not-now = Das geht gerade nicht.
stage-gave-way = Das Chatmodell ist nicht verfügbar, darum spielt das eingebaute Modell weiter.
stage-failed = Der Server konnte das nicht ausführen. Bitte versuch es noch einmal.
stage-colours-rules = Eine von drei Farben wird beschrieben. Alle stimmen ab, welche gemeint ist, und das Modell rät mit.
stage-figures-rules = Dieselben seltsamen Figuren kommen immer wieder. Eine wird beschrieben, und alle stimmen ab, welche gemeint ist.
stage-learns = Das Modell sieht die Figuren nicht. Es lernt, wie der Saal sie nennt.
stage-spoken = Sprache der Beschreibungen: { $language }
stage-keys = Presenter oder Tastatur: → oder Leertaste geht weiter, ← nimmt zurück, B dunkelt ab, F zeigt das Vollbild.
stage-round = Runde { $round }
stage-vote-figure = Welche Figur ist gemeint? Stimm auf dem Handy ab.
stage-speaker-gone = In dieser Runde spricht niemand mehr
stage-volunteers = Freiwillige: { $count }
stage-no-volunteer = Warten auf Freiwillige
stage-pass-over = Noch einmal drücken, um { $name } zu überspringen.
stage-point = ✓ Ein Punkt
stage-tie = ✗ Gleichstand, kein Punkt
stage-no-point = ✗ Kein Punkt
stage-words = Wörter
stage-called = So hieß sie bisher
stage-block = { $block }. Mal
stage-room = Saal
stage-on-target = Auf dem Ziel
stage-leaders = Die Besten im Saal
stage-wins = { $wins } richtig
stage-rank = Dein Platz: { $rank }
stage-shared = { $count } gleichauf
stage-new-colours = Neues Spiel: Farben
stage-new-figures = Neues Spiel: Figuren
stage-undo-begin = Runde zurücknehmen
stage-undo-reveal = Auflösung zurücknehmen
stage-undo-remove = Entfernen zurücknehmen
stage-undo-finish = Zurück zum Spiel
stage-undo-restart = Zum letzten Spiel
stage-join-first = Mach zuerst mit einem Spitznamen mit.
stage-already-in = Du bist schon dabei, unter einem anderen Spitznamen.
stage-no-round = Es hat noch keine Runde begonnen.
stage-over = Dieses Spiel ist vorbei.
stage-too-late = Die Runde war schon vorbei, darum zählt deine Stimme nicht.
stage-not-described = Es wurde noch nichts beschrieben.
stage-speaker-votes = Wer spricht, stimmt nicht ab.
stage-not-speaker = Schreiben kann nur, wer in dieser Runde spricht.
stage-no-such-place = Das steht nicht zur Wahl.
stage-vote-stands = Die Auflösung war schon zu sehen, darum bleibt deine Stimme.
stage-moved-on = Das Spiel war schon weiter, darum blieb dieser Klick ohne Wirkung.
stage-guest-gone = Diese Person ist nicht mehr im Saal.
stage-thinking = Das Modell überlegt noch. Versuch es gleich noch einmal.
stage-no-words = Das Modell spricht diese Sprache nicht. Ruf jemanden aus dem Saal auf.
stage-cannot-see = Dieses Chatmodell kann die Figuren nicht sehen.
stage-nothing-to-undo = Es gibt nichts mehr zurückzunehmen.
