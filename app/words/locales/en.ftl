## About this language

language-name = English
# ltr or rtl
direction = ltr
# Says who translated. The front page, the playground and the stage show it, unless it is { "" }.
language-note = { "" }

## The front page

title = Deixis: the colour game
languages = Language
home-title = Three colours. Can you say which one?
rules = Both players see the same three colours, in different places. The speaker describes the target, and the listener clicks on it.
reference-title = Deixis: the describing game
reference-rules = A game of putting what you see into words, and of telling from words what is meant.
home-example = the duller of the two greens
home-stored = Messages and clicks are stored on this server for research. Please share nothing personal.
way-model = Play with the model
way-model-detail = A neural speaker that learnt its colour words from people playing this game.
way-model-absent = The model does not speak this language yet.
knows-names = In this language the model knows only colour names, so keep it simple.
knows-nothing = The model has not learnt this language. It can only listen, and guesses from similar words.
way-friend = Invite a friend
way-friend-detail = Choose your part and get a link to send. The game starts when they open it.
way-stranger = Meet a stranger
way-stranger-detail = Take turns with the next person who comes along.
way-stranger-go = Find a partner
way-figures = Name the figures
way-figures-detail = Describe six odd shapes, four times over, and watch your words get shorter.
way-figures-friend = With a friend
way-figures-stranger = With a stranger
way-figures-model = Name them with the model
way-figures-model-detail = It cannot see the figures. It goes by what they have been called, and picks up your names.
way-pronouns = Guess the pronoun
way-pronouns-detail = If you read French: which pronoun translates “it” or “they”? Play against the model.
way-pronouns-go = Play the pronoun game
way-about = Games for studying how people put things into words
way-now = Play now
way-now-model = With the model. No sign-up.
way-colours = Name the colours
way-researchers = For researchers
way-study = Run your own study
way-study-detail = Bring your own pictures or colours, recruit players with a link, and export every message. There is no code to write. You need an account on this server, or its secret.
way-study-new = Design a study
way-study-dashboard = Dashboard
way-return-game = Return to your game
way-return-invitation = Return to your invitation
part-speaker = Speak
part-listener = Listen
part-turns = Take turns

## Getting into a game

connecting = Connecting…
needs-script = This game needs JavaScript. Please turn it on and reload the page.
offline = Connection lost. Reconnecting…
unavailable = The server has paused. Nothing is lost, and no time counts against you. Reconnecting…
pending = Waiting to send what you did…
pending-report = Waiting to send your report…
pending-leave = You will leave as soon as the server answers.
back-home = Back to the start
reload = Reload
play-here = Play in this tab
invite-title = Waiting for your friend
invite-detail = Send them this link, and keep this page open.
invite-link = Invitation link
invite-copy = Copy
invite-copied = Copied
invite-local = This address works only on this computer. For a friend elsewhere, open Deixis at an address that they can reach.
way-uncopied = Your browser would not copy the link. It is selected, so copy it from there.
way-host-away = Your friend is not here just now. Tell them that you have come: the game starts when they open their page again.
way-own-link = This is your own invitation
way-own-link-detail = The link works, and is still unused. Send it to your friend.
way-own-link-play = Play both sides myself
way-next-game = Wait for your friend’s next game
way-elsewhere = Somebody is waiting in another language or game. You can join them:
queue-title = Looking for a partner
queue-detail = The game starts as soon as somebody else arrives.
queue-offer = Nobody has come yet. You can keep waiting, or play with the model.
queue-take-model = Play with the model
closed-outdated = This page is out of date
closed-outdated-detail = Reload it to carry on where you were.
closed-replaced = Open in another tab
closed-replaced-detail = The game goes on in the newer tab. You can close this one, or bring the game back here.
closed-taken = This game is full
closed-taken-detail = Two players have already used this invitation. If you are one of them, open it in the browser that you played in.
closed-full = The server is full just now
closed-full-detail = Sorry, too many people are playing. Please try again in a few minutes.
try-again = Try again
closed-not-offered = This game is not on offer
closed-not-offered-detail = This server does not have that language or partner, or the partner is busy in another game.
not-found = There is nothing at this address
not-found-detail = The link may have been cut short. Check it, or start again.

## A round

round-of = Round { $round }/{ $rounds }
game-of = Game { $game } of { $games }
score = Score { $score }
you-speak = You speak
you-listen = You listen
prompt-describe = Describe the target colour
prompt-describe-picture = Describe the target picture
prompt-name = Describe this colour
prompt-name-picture = Describe this picture
prompt-wait = Wait for a description
prompt-wait-click = Wait for the listener
prompt-click = Click the colour described
prompt-click-picture = Click the picture described
prompt-guess = Click a colour
prompt-guess-picture = Click a picture
prompt-right = ✓ Correct
prompt-wrong = ✗ Not that one
prompt-over = The listener has chosen
prompt-saved = Your answer is saved
prompt-timed-out = Time ran out
prompt-ready = Get ready
awaited-partner = Waiting for your partner to be ready…
awaited-pictures = Loading the pictures…
awaited-retry = A picture has not loaded. That is not your fault, and costs you no time. Trying again…
awaited-retry-open = A picture has not loaded. That is not your fault. Trying again…
briefing-title = How your game works
briefing-done = I am ready
place-left = Left colour
place-middle = Middle colour
place-right = Right colour
place = Colour { $number } of { $count }
place-picture = Picture { $number } of { $count }
place-marked = { $place }: { $mark }
mark-target = Target
mark-found = ✓ Target
mark-missed = ✗ Chosen
mark-pending = Sending…
enlarge = Enlarge
enlarged = The pictures, enlarged
enlarged-close = Back to the game
belief = What the model would guess
belief-later = The model’s guess appears after your click
belief-tiles = Percentages show what the model would guess.
chat = Chat
message = Message
message-removed = Message removed
send = Send
replies = Your replies
hint-speaker = Describe the target…
hint-speaker-picture = Describe the target…
hint-single = Your description…
hint-listener = Ask the speaker…
hint-sent = Your message is sent
note-keys = To choose by keyboard, use the arrow keys, then Enter.
note-one-message = You can send only one message a round.
note-no-chat = In this role, you cannot write.
note-recording = This is a recording. Nobody is writing now.
note-alone = Sending your message ends the round.
note-late = Time is nearly up.
who-you = You
who-partner = Partner
who-model = Model
who-recording = Recording
typing = { $who } is typing
notice-partner-away = Your partner is offline. Your rounds count either way. We wait
notice-partner-idle = Your partner is quiet. Your rounds count either way. We wait
notice-you-idle-picture = Still there? Click a picture to stay in the game:
notice-you-idle-single = Still there? Send a description to stay in the game:
notice-you-idle =
    { $turn ->
        [describe] Still there? Describe the target to stay in the game:
        [click] Still there? Click a colour to stay in the game:
       *[confirm] Still there? Confirm a choice to stay in the game:
    }
leave = Leave
leave-title = Leave this game?
leave-detail = You will not be able to rejoin it.
stay = Stay
leave-confirm = Leave the game

## In the demo, where nobody is paid, each `KEY-demo` is shown in place of its `KEY`.

unavailable-demo = The server has paused. Nothing is lost. Reconnecting…
awaited-retry-demo = A picture has not loaded. Trying again…
awaited-retry-open-demo = A picture has not loaded. Trying again…
notice-partner-away-demo = Your partner is offline. You can leave, or wait up to
notice-partner-idle-demo = Your partner is quiet. Unless they move, the game ends in

## A round in a group

# The players' names: short, and nothing that a colour, a picture or a real person might be called.
seat-1 = Alpha
seat-2 = Beta
seat-3 = Gamma
seat-4 = Iota
seat-5 = Kappa
seat-6 = Lambda
seat-7 = Omega
seat-8 = Sigma
roster = Players
member-you = { $name } (you)
member-speaks = speaks
member-listens = listens
member-left = has left
who-somebody = Somebody
prompt-wait-for = Wait for { $name } to describe
prompt-wait-clicks = Wait for the listeners
prompt-chosen = Others are still choosing
prompt-over-group = Everybody has chosen
prompt-tally = { $right } of { $count } chose the target
mark-chosen = Chosen
place-chosen-by = { $place }, chosen by { $names }
names = { $names }, { $name }
awaited-group = Waiting for the others to be ready…
notice-member-away = Somebody is offline. If enough remain, play goes on without them in
notice-member-idle = Somebody is quiet. If enough remain, play goes on without them in
report-group-title = Report a player?
report-group-detail = You leave the study, and are paid for the rounds played; nobody else is put out. Say which player you mean. The researcher reviews your report; if you were in the right, you are then paid as if the others had left.
report-group-confirm = Report and leave

## Refusals

refused-malformed = The server could not read that. Please try again.
refused-empty = Type a message first.
refused-too-long = Too long: keep it to { $limit } characters.
refused-too-many = That is all the messages that one round can hold.
refused-not-allowed = This game’s rules do not allow that message.
refused-too-fast = That was too much at once. Please slow down.
refused-wrong-round = That round had already ended.
refused-not-listener = Only the listener can click.
refused-not-described = Wait for the speaker’s message before you click.
refused-already-clicked = This round’s colour is already chosen.
refused-already-clicked-picture = This round’s picture is already chosen.
refused-not-playing = You are not in a game just now.
refused-not-stored = The server could not save that yet. Trying again…
unsent-message = Your message was for an earlier round, so it was not sent.
unsent-report = The game had already ended, so your report was not sent. You can write to the researcher through the platform.

## What the model says when it listens

model-unsure = I’m not sure which one. Can you say more?
model-undescribed = Which colour is the target?
# Each is a description of a colour. Keep them in this order.
model-torn = Is it { $first }, or { $second }?
model-guessing = I can’t tell, so I’m guessing.
model-may-guess = If I still can’t tell, I’ll guess.
model-waiting = Take your time.
model-places = Our colours are in different places. What colour is it?
model-no-words = I have no words for this one yet. Please take a guess.

## The summary

summary-finished = Game over
summary-stopped = The game had to stop
summary-you-left = You have left this game
summary-partner-left = Your partner has left
summary-score = { $right } of { $rounds } right
summary-colours = Colours
summary-listener = Listener
summary-model = Model
summary-note = The model heard the same descriptions as the listener, and took its likeliest colour.
summary-turns-note = Each column counts the rounds in which that player listened.
way-again = Play again
way-again-friend = If you both play again, you meet with no new link.
summary-block = Block
summary-words = Words a round
summary-words-note = The words are the speaker’s. Most pairs need fewer as they come to share names for things.
summary-decimal = { $whole }.{ $tenth }
condition-far = Far
condition-far-detail = all three different
condition-split = Split
condition-split-detail = two alike
condition-close = Close
condition-close-detail = all three alike

## The pronoun game

pronouns-title = Deixis: the pronoun game
pronouns-rules = Read an English sentence and its translation, and choose the French pronoun that is missing.
pronouns-prompt = Which pronoun is missing?
pronouns-english = English
pronouns-french = French
pronouns-gap = the missing pronoun
pronouns-choose = Your choice
pronouns-also = Would any of these also do?
pronouns-other = Another word, or none
pronouns-confirm = Confirm
pronouns-score = You { $you } : { $model } Model
pronouns-same = ✓ The translator chose the same
pronouns-differs = The translator chose another
pronouns-noted = Your answer is saved
pronouns-pronoun = Pronoun
pronouns-chosen-by = Chosen by
pronouns-translator = Translator
pronouns-also-yours = You, also
pronouns-model-written = This demo’s sentences and their translations are model-written.
pronouns-summary = A point goes to whoever chose as the translator did. Another choice can be French that is just as good.

## A study's steps

continue = Continue
optional = (optional)
step-of = Step { $step } of { $steps }: { $name }
step-consent = Consent
step-instructions = Instructions
step-quiz = Quiz
step-vision = Colour check
step-game = Game
step-survey = Survey
time-limit = { $minutes } min left for this page
time-limit-near = Please finish this page to stay in the study:
bad-link = This link is missing your ID
bad-link-detail = Please open the study from the platform where you found it, which adds your ID to the link. If you did, tell the researcher that the link has no ID.
repeated-link = This link has more than one ID
repeated-link-detail = We cannot tell which is yours. Please open the study again from the platform where you found it. If this page comes back, tell the researcher.
unsigned-link = Please open this study from Prolific
unsigned-link-detail = This link has expired, or did not come from Prolific. Open the study again from your Prolific page. If this page comes back, tell the researcher.
unchecked-link = We could not check your link
unchecked-link-detail = Prolific did not answer us. This is not your fault. Wait a moment, and open the study again from your Prolific page.
no-demo = This server runs studies
no-demo-detail = To take part, open the link that you were given.
paused-title = This study is paused
paused-detail = Nobody new can start just now. If you keep this page open, it will go on by itself when the study reopens. This wait is not paid.
paused-leave = Do not wait
recover-title = This ID has already been used for the study
recover-detail = To carry on here, or to see your last page again, enter the recovery code that was shown at the start. If you no longer have it, go back to the browser that you started in, or ask the researcher for a new code.
recovery-code = Recovery code
recovery-keep = If you have to change browser or device, this code brings you back. Please note it down:
consent-title = Before you begin
consent-agree = I agree to take part
consent-decline = I do not agree
consent-reconsider = Back to the consent form
instructions-title = How to play
practice-as-listener = Practice as the listener
practice-as-speaker = Practice as the speaker
practice-listen = Read the message, then click the colour that it describes.
practice-listen-picture = Read the message, then click the picture that it describes.
practice-description = the deep blue one
practice-description-picture = the one with three corners
practice-again = ✗ Not that one. Try again.
practice-speak = The frame marks the target. Describe it, and send your message.
practice-done = ✓ That is all there is to it. Your partner would now click.
practice-done-alone = ✓ That is all there is to it.
practice-first = Try both roles above, listener first, to continue.
practice-needed = Finish the practice above to continue.
quiz-title = A few quick questions
quiz-detail = Every answer has to be right. You have { $tries } tries.
quiz-again = At least one answer was wrong. Please reread the instructions. Tries left: { $tries }.
quiz-instructions = The instructions
quiz-pictured = Answer the question in the picture.
quiz-picture = A question in this study’s language, shown as a picture
vision-title = A check of your screen and colour vision
vision-detail = Turn off any night mode or colour filter. In each set, click the patch that does not belong: usually its tint differs, while brightness varies in all of them. If they look alike, guess.
vision-trial = Set { $trial } of { $trials }
vision-patch = Patch { $number }
vision-note = Your answers are recorded, but they do not affect your pay or whether you can take part. This is not a medical test.
waiting-title = Waiting for your game
waiting-detail = Keep this page open. If you switch tabs, a sound and the tab’s title will call you back. If a game falls through, you keep your place in line.
waiting-requeued = Your game ended early. You keep the pay for the rounds that you played, and you are first in line for a new game.
waiting-limit = You will not have to wait longer than this.
waiting-missing =
    { $count ->
        [1] One more player is needed.
       *[other] { $count } more players are needed.
    }
between-title = Waiting for your next game
between-new-partner = You will have a new partner.
between-detail = It starts by itself once everybody in it is free. Keep this page open. If you switch tabs, a sound and the tab’s title will call you back.
between-paid = This wait is paid in the same way as the wait for your first game.
called-title = Your game is ready
called-detail = Press Start before the time runs out.
called-start = Start
called-answered = Waiting for the game to start…
missed-title = Are you still there?
missed-detail = A game was ready, but you did not start it. Tell us that you are back to rejoin the line.
missed-here = I am here
survey-title = Some last questions
survey-no-answer = No answer
survey-detail = The game is over. Your answers here do not affect your pay.
survey-partner-left = The game ended early, as your partner left. You will be paid for what you did, whatever you answer here.
quit = Leave
quit-title = Leave the study?
quit-detail = You cannot rejoin it. You keep the pay for any rounds played and time waited.
quit-confirm = Leave the study
report = Report
report-title = Report your partner?
report-detail = The game ends for both of you, and each is paid for the rounds played. The researcher reviews your report; whoever was in the right is then paid as if their partner had left.
report-reason = What happened?
report-reason-missing = Please say what happened, so that the researcher can judge.
report-confirm = Report them
refused-wrong-step = That step is already behind you, or not yet open.
refused-wrong-code = That is not this ID’s recovery code.

## A study's endings

exit-completed = Thank you!
exit-completed-detail = You have completed the study.
exit-partner-left = Your partner is no longer in the game
exit-partner-left-detail = That is not your fault, and what you did still counts.
exit-never-matched = We could not find you a partner
exit-never-matched-detail = We are sorry. The wait is over, and there is nothing more to do here.
exit-left-early = You have left the study
exit-left-early-detail = Thank you for the time that you gave it.
exit-timed-out = You were away for too long
exit-timed-out-detail = We did not hear from you in time, so your part in the study has ended.
exit-reported = Your partner reported this game
exit-reported-detail = The game has ended for both of you. A report by itself blames nobody.
exit-report-made = Your report has been sent
exit-report-made-detail = Thank you for telling us. The game has ended for both of you.
exit-review = The researcher will review the report. For now, each of you is paid for the rounds played. Whoever was in the right is then paid as if their partner had left. To see the outcome, open this page again later.
exit-report-ruled = The report has been reviewed
exit-report-ruled-detail = The researcher has decided that this ending stands, with pay for the rounds played. You can write to them through the platform.
exit-report-upheld = The researcher has ruled in your favour
exit-report-upheld-detail = You are paid as if your partner had left.
exit-failed-quiz = The quiz was not passed
exit-failed-quiz-detail = You have used all your tries, so you cannot go on. If your platform asks, return your submission; this is not a rejection.
exit-no-consent = You have chosen not to take part
exit-no-consent-detail = Nothing about you has been stored. If your platform asks, return your submission.
exit-study-full = This study has no place for you just now
exit-study-full-detail = We are sorry. Nothing about you has been stored. You may reload this page later, in case a place comes free. Otherwise, if your platform asks, return your submission.
exit-barred = This study is for new participants only
exit-barred-detail = Thank you for your interest. You have already taken part in a related study, so you cannot join this one. That is no reflection on your work, and this study has stored nothing about you. If your platform asks, return your submission.
exit-technical-failure = The game had to be stopped
exit-technical-failure-detail = The cause was on our side, and what you did still counts.
exit-pay = You have earned { $pay } in all. It may reach you in more than one payment.
exit-pay-so-far = You have earned { $pay } so far.
exit-link = Return to the study platform
exit-no-link = You can now close this page.
exit-repeat = Take part again
debrief-people = Your partner was another person.
debrief-model = Your partner was a computer program, trained on games between people.
debrief-both = You played partly with another person and partly with a computer program, trained on games between people.
debrief-agent = Your partner was a computer program.
debrief-both-agent = You played partly with another person and partly with a computer program.

## Course credit. In a study on SONA, each `KEY-credit` is shown in place of its `KEY`.

paused-detail-credit = Nobody new can start just now. If you keep this page open, it will go on by itself when the study reopens. This wait earns no credit.
vision-note-credit = Your answers are recorded, but they do not affect your credit or whether you can take part. This is not a medical test.
waiting-limit-credit = You will not have to wait longer than this. If no game is found for you, you still earn the credit.
waiting-requeued-credit = Your game ended early. That does not affect your credit, and you are first in line for a new game.
survey-detail-credit = The game is over. Your answers here do not affect your credit, which you collect on the next page.
survey-partner-left-credit = The game ended early, as your partner left. You collect your credit on the next page, whatever you answer here.
quit-detail-credit = You cannot rejoin it, and leaving does not grant the credit. To ask about credit, write to the researcher.
report-detail-credit = The game ends for both of you. The researcher reviews your report; whoever was in the right is then given the credit.
report-group-detail-credit = You leave the study; nobody else is put out. Say which player you mean. The researcher reviews your report; if you were in the right, you are then given the credit.
between-paid-credit = This wait does not affect your credit.
exit-completed-detail-credit = You have completed the study, and earned the credit. Press the button below to collect it.
exit-partner-left-detail-credit = That is not your fault, and you have earned the credit. Press the button below to collect it.
exit-never-matched-detail-credit = We are sorry. The wait is over, and you have earned the credit. Press the button below to collect it.
exit-technical-failure-detail-credit = The cause was on our side, and you have earned the credit. Press the button below to collect it.
exit-left-early-detail-credit = Thank you for the time that you gave it. To ask about credit, write to the researcher.
exit-timed-out-detail-credit = We did not hear from you in time, so your part in the study has ended. To ask about credit, write to the researcher.
exit-review-credit = The researcher will review the report. Whoever was in the right is then given the credit, as if their partner had left. To see the outcome, open this page again later.
exit-report-ruled-detail-credit = The researcher has decided that this ending stands. To ask about credit, write to them.
exit-report-upheld-detail-credit = You have earned the credit. If you do not have it yet, press the button below.
exit-failed-quiz-detail-credit = You have used all your tries, so you cannot go on. To ask about credit, write to the researcher.
exit-no-consent-detail-credit = Nothing about you has been stored. You can cancel your sign-up, and earn the credit in another study.
exit-barred-detail-credit = Thank you for your interest. You have already taken part in a related study, so you cannot join this one. That is no reflection on your work, and this study has stored nothing about you. You can cancel your sign-up, and earn the credit in another study.
exit-study-full-detail-credit = We are sorry. Nothing about you has been stored. You may reload this page later, in case a place comes free. Otherwise, cancel your sign-up, or ask the researcher about credit.

## In a study with groups, partners or parts, each `KEY-groups` is shown in place of its `KEY`. It must suit a pair too.

queue-title-groups = Looking for other players
called-answered-groups = Waiting for everybody to press Start…
survey-partner-left-groups = The game ended early, as too few players were left. You will be paid for what you did, whatever you answer here.
survey-partner-left-credit-groups = The game ended early, as too few players were left. You collect your credit on the next page, whatever you answer here.
exit-partner-left-groups = Too few players were left to go on
exit-never-matched-groups = We could not find enough players
exit-report-made-detail-groups = Thank you for telling us. Your part in the study has ended.
exit-review-groups = The researcher will review the report. For now, you are paid for the rounds played. If you were in the right, you are then paid as if the others had left. To see the outcome, open this page again later.
exit-review-credit-groups = The researcher will review the report. If you were in the right, you are then given the credit. To see the outcome, open this page again later.
exit-report-upheld-detail-groups = You are paid as if the others had left.
debrief-people-groups = Everybody that you played with was a person.
debrief-model-groups = You played with a computer program, trained on games between people.
debrief-both-groups = You played both with people and with a computer program, trained on games between people.
debrief-agent-groups = You played with a computer program.
debrief-both-agent-groups = You played both with people and with a computer program.

## A study's default texts. Keys that start with `study-` stay on the server.

study-consent =
    We invite you to take part in research on how people describe colours. You will play a short game with a partner through a text chat, and then answer a few questions.

    We record your messages, your clicks and their timing, whether you paste text or leave the page, the kind of device that you use, a short check of colour vision, and your answers. These may be published for research under a pseudonym. Your platform ID is used only to pay you and to prevent repeat play. Please share nothing personal in the chat.

    Taking part is voluntary, and we know of no risks beyond those of everyday chat online. You may leave at any time. To ask a question or have your data erased, write to the researcher through the platform where you found this study.

    By agreeing, you confirm that you are at least 18 years old.
study-consent-credit =
    We invite you to take part in research on how people describe colours. You will play a short game with a partner through a text chat, and then answer a few questions.

    We record your messages, your clicks and their timing, whether you paste text or leave the page, the kind of device that you use, a short check of colour vision, and your answers. These may be published for research under a pseudonym. Your platform ID is used only to give you credit and to prevent repeat play. Please share nothing personal in the chat.

    Taking part is voluntary, and we know of no risks beyond those of everyday chat online. You may leave at any time. To ask a question or have your data erased, write to the researcher through the platform where you found this study.

    By agreeing, you confirm that you are at least 18 years old.
study-consent-model = Your partner may be another person or a computer program. We will tell you which at the end.
study-consent-chat = The messages of your game may be sent to an outside service that runs a language model. Your platform ID is never sent. We cannot erase what that service keeps.
study-consent-base = Completing the study pays { $pay }. If it ends early, you are paid for the rounds that you played.
study-consent-bonus = Each correct round adds { $pay }.
study-consent-waiting = Waiting for a partner pays { $pay } a minute.
study-consent-credit-terms = Completing the study earns the credit. So does being sent away early through no fault of your own.
# Name your own language, not English.
study-instructions =
    You and a partner play { $rounds } rounds. In each, you both see the same three colours, but in different places, so “the left one” will not help.

    One of you is the speaker, and sees a frame around the target colour. The other is the listener, and does not. The speaker describes the target in the chat; the listener clicks the colour that they think is meant. You both succeed when it is the target.

    Both of you can write in the chat at any time, in English. The listener can click only after the speaker has written, and gets one click a round.
study-roles-fixed = You keep the same role for the whole game.
study-roles-swap = You swap roles after every round.
study-debrief = This study looks at how people adapt their descriptions when colours are hard to tell apart.
study-debrief-chat = You played with a language model. The messages of your game were sent to the outside service that runs it, without your platform ID.
study-true = True
study-false = False
study-quiz-target = Only the speaker can see which colour is the target.
study-quiz-places = The colours are in the same places for both players.
study-quiz-chat = The listener can also write in the chat.
study-quiz-click = The listener can click before the speaker has written anything.
# The language check, model-written: a question, the right choice, then wrong ones. Keep lines short.
study-language-1 = Which of these could you sip? | broth | gravel | ladder | thunder
study-language-2 = Which word means “very tired”? | weary | nimble | lofty | brittle
study-language-3 = Which of these has feathers? | sparrow | kettle | badger | trout
study-language-4 = What do you sweep a floor with? | a broom | a spoon | a saddle | a fence
study-language-5 = Which is the opposite of “shallow”? | deep | narrow | stale | rough
study-language-6 = Which would you wear on a hand? | a mitten | a scarf | a sandal | a helmet
# The survey: a question, then its choices. Keep the choices in this order.
study-survey-partner-human = Do you think that your partner was a person? | Yes | No | Not sure
study-survey-native = Is { language-name } your native language? | Yes | No
study-survey-french = How well do you know French? | It is my native language | Fluently | Less than fluently
study-survey-understood = Did you understand the instructions? | Yes | No | I was confused
study-survey-partner = How was your partner to play with? | Good | Fair | Poor
study-survey-comments = Is there anything else that you would like to tell us?
study-reference-consent =
    { $company ->
        [alone] We invite you to take part in research on how people describe what they see. You will play a short game on your own, and then answer a few questions.
       *[partner] We invite you to take part in research on how people describe what they see. You will play a short game with a partner through a text chat, and then answer a few questions.
    }

    { $check ->
        [colours] We record your messages, your clicks and their timing, whether you paste text or leave the page, the kind of device that you use, a short check of colour vision, and your answers.
       *[none] We record your messages, your clicks and their timing, whether you paste text or leave the page, the kind of device that you use, and your answers.
    } These may be published for research under a pseudonym. Your platform ID is used only to pay you and to prevent repeat play. Please write nothing personal.

    { study-reference-voluntary }
study-reference-consent-credit =
    { $company ->
        [alone] We invite you to take part in research on how people describe what they see. You will play a short game on your own, and then answer a few questions.
       *[partner] We invite you to take part in research on how people describe what they see. You will play a short game with a partner through a text chat, and then answer a few questions.
    }

    { $check ->
        [colours] We record your messages, your clicks and their timing, whether you paste text or leave the page, the kind of device that you use, a short check of colour vision, and your answers.
       *[none] We record your messages, your clicks and their timing, whether you paste text or leave the page, the kind of device that you use, and your answers.
    } These may be published for research under a pseudonym. Your platform ID is used only to give you credit and to prevent repeat play. Please write nothing personal.

    { study-reference-voluntary }
study-reference-voluntary =
    Taking part is voluntary, and we know of no risks beyond those of everyday life online. You may leave at any time. To ask a question or have your data erased, write to the researcher through the platform where you found this study.

    By agreeing, you confirm that you are at least 18 years old.
study-reference-debrief = This study looks at how people describe what they see, and how others understand them.
study-roles-swap-each-block = The rounds come in blocks, and you swap roles after each block.
study-say-rounds =
    { $count ->
        [1] You play one round.
       *[other] You play { $count } rounds.
    }
study-say-rounds-most = You play up to { $count } rounds.
study-say-partner =
    { $things ->
        [colours] In each, you and a partner see the same colours.
        [both] In each, you and a partner see the same pictures and colours.
       *[pictures] In each, you and a partner see the same pictures.
    }
study-say-places-differ = They are in different places for each of you, so “the left one” will not help.
study-say-places-same = They are in the same places for everybody.
study-say-roles = One of you is the speaker, and sees a frame around the target. The other is the listener, and does not. The speaker describes the target in the chat; the listener clicks the one that they think is meant. You both succeed when it is the target.
study-say-speaker-free = The speaker can write at any time.
study-say-speaker-one = The speaker can send only one message a round.
study-say-speaker-replies = The speaker chooses among a few set messages.
study-say-listener-free = The listener can write in the chat too, at any time.
study-say-listener-one = The listener can send one message a round.
study-say-listener-none = The listener cannot write.
study-say-listener-replies = The listener cannot type, but can send a few set replies.
# Name your own language, not English.
study-say-language = Please write in English.
study-say-click = The listener can click only after the speaker has written, and gets one click a round.
study-say-clock = A round lasts at most { $count } seconds.
study-say-speak-clock = The description has to be sent within { $count } seconds.
study-say-run-out = If the time runs out, the game goes on to the next round.
study-say-feedback = After each round you see what the target was, and what was chosen.
study-say-feedback-own = After each round, the one who clicked learns only whether they were right.
study-say-feedback-none = You are not told how each round went.
study-say-recording =
    { $things ->
        [colours] Each shows some colours, and a description of one of them that was written earlier. Click the one that you think is meant. You get one click a round, and nobody is there to answer questions.
        [both] Each shows some pictures and colours, and a description of one of them that was written earlier. Click the one that you think is meant. You get one click a round, and nobody is there to answer questions.
       *[pictures] Each shows some pictures, and a description of one of them that was written earlier. Click the one that you think is meant. You get one click a round, and nobody is there to answer questions.
    }
study-say-name =
    { $things ->
        [colours] Each shows one colour. Write what you would call it.
        [both] Each shows one picture or colour. Write what you would call it.
       *[pictures] Each shows one picture. Write what you would call it.
    }
study-say-describe =
    { $things ->
        [colours] Each shows some colours, with a frame around the target. Describe it so that somebody else could pick it out.
        [both] Each shows some pictures and colours, with a frame around the target. Describe it so that somebody else could pick it out.
       *[pictures] Each shows some pictures, with a frame around the target. Describe it so that somebody else could pick it out.
    }
study-say-alone = You play on your own, so nobody answers. Sending your message ends the round.
study-say-group = You play in a group of { $count }.
study-say-group-sees =
    { $things ->
        [colours] In each round, all of you see the same colours.
        [both] In each round, all of you see the same pictures and colours.
       *[pictures] In each round, all of you see the same pictures.
    }
study-say-group-roles = One of you is the speaker, and sees a frame around the target. The others are listeners, and do not. The speaker describes the target in the chat; each listener clicks the one that they think is meant, unseen by the others. A listener scores by being right, and the speaker by the share of listeners who are.
study-roles-group-fixed = The speaker stays the same, unless they leave.
study-roles-group-swap = The turn to speak passes on after every round.
study-roles-group-swap-each-block = The rounds come in blocks, and the turn to speak passes on after each block.
study-say-parts = The study has { $count } parts. Each begins with its own instructions.
study-say-partners = You play the game with { $count } partners, one after another. If your next partner is still playing, you wait for them.
study-say-new-partner = **You now have a new partner.** They have not seen what you wrote to anybody else.
study-say-more = You will be told the rest of the rules just before your game.
study-quiz-reference-target = Only the speaker can see which one is the target.
study-quiz-reference-places = Everything is in the same place for every player.
study-quiz-one-message = The speaker can send only one message a round.
study-quiz-run-out = If the time for a round runs out, the whole game ends.
study-quiz-one-click = I get one click a round.
study-quiz-ask = Whoever wrote the description can answer my questions.
study-quiz-message-ends = Sending my message ends the round.
study-quiz-answered = A partner answers my messages.
study-quiz-leave = I may leave the study at any time.
study-pronouns-consent =
    We invite you to take part in research on the translation of pronouns. You will read English sentences with their French translations, choose the missing word, and then answer a few questions. You need to know French well.

    We record your choices and their timing, whether you leave the page, the kind of device that you use, and your answers. These may be published for research under a pseudonym. Your platform ID is used only to pay you and to prevent repeat play.

    Taking part is voluntary, and we know of no risks. You may leave at any time. To ask a question or have your data erased, write to the researcher through the platform where you found this study.

    By agreeing, you confirm that you are at least 18 years old.
study-pronouns-consent-credit =
    We invite you to take part in research on the translation of pronouns. You will read English sentences with their French translations, choose the missing word, and then answer a few questions. You need to know French well.

    We record your choices and their timing, whether you leave the page, the kind of device that you use, and your answers. These may be published for research under a pseudonym. Your platform ID is used only to give you credit and to prevent repeat play.

    Taking part is voluntary, and we know of no risks. You may leave at any time. To ask a question or have your data erased, write to the researcher through the platform where you found this study.

    By agreeing, you confirm that you are at least 18 years old.
study-pronouns-instructions =
    You will see { $rounds } English sentences, each with the sentence before it. One “it” or “they” is marked, and the French translation has a gap in its place.

    Choose the pronoun that fits best. If none fits, or no word is needed, choose “Another word, or none”. Then tick any others that would also be good French with the same meaning. Once you confirm an answer, you cannot change it.

    Go by your own judgement, without a translation tool. A few easy sentences check your attention.
study-pronouns-debrief = This study looks at which pronouns speakers of French accept, so that machine translation can be judged more fairly.
study-quiz-also = I can tick other pronouns that would also do.
study-quiz-change = I can change an answer after I have confirmed it.

## The playground and the stage

way-agent = Or take turns with { $name }
way-chat = Play with { $name }
way-chat-detail = { $name } is a chat model. The messages of your game go to an outside service that runs it.
playground = The playground
playground-detail = Click a colour to change it, or draw new ones. The colour that you have described stays.
playground-hint = Describe one of the colours…
playground-belief = The listener’s belief, word by word
playground-says = What the model would say
playground-map = Where the phrase lies
playground-map-detail = Hue runs across, and saturation falls. The larger the dot, the likelier the model is to say this of that colour.
playground-untrained = The games that the model learnt from had only colours of one lightness, 50%. At least one of these is lighter or darker, so its answers are less reliable.
playground-speaker = Speaker
playground-listener = Listener
playground-ask = Ask a question, if you like…
playground-answer = Answer, or say more…
playground-offline = The server is not answering. What you wrote is kept, and the answer will appear when it is back.
stage-welcome = People against the model
stage-score = Room { $room } : { $model } Model
stage-you = { $name }: { $wins } right
stage-join = Join the room
stage-nickname = Your nickname
stage-enter = Join
stage-wait = You are in. Watch the screen.
stage-removed = The presenter has removed your name
stage-vote = Which colour is meant? Vote on your phone.
stage-your-vote = Your vote
stage-voted = Votes so far: { $voted }
stage-votes = The room’s votes
stage-reveal = The answer
stage-volunteer = I would like to speak
stage-volunteered = ✓ You have volunteered to speak
stage-model-speaks = The model speaks
stage-guest-speaks = { $name } speaks
stage-show = Reveal
stage-finish = Finish
stage-room-wins = The room wins!
stage-model-wins = The model wins
stage-draw = A draw
stage-guests = In the room: { $guests }
stage-remove = Remove { $name }
stage-local = Phones cannot reach this address. Start Deixis with --listen 0.0.0.0:3000, and open this page by this computer’s address on the phones’ network, such as http://192.168.1.20:3000/admin. A QR code then appears here.
stage-bad-name = A nickname has 1 to 20 characters.
stage-name-taken = Somebody has that nickname. Please choose another.
stage-full = The room is full.
stage-not-now = That cannot be done just now.
stage-gave-way = The chat model is not available, so the built-in model plays on.
stage-failed = The server could not do that. Please try again.
stage-colours-rules = One of three colours is described. Everybody votes for the one that is meant, and the model guesses too.
stage-figures-rules = The same odd figures come round again and again. One is described, and everybody votes for the one that is meant.
stage-learns = The model cannot see the figures. It learns what the room calls them.
stage-spoken = The language of the descriptions: { $language }
stage-keys = Clicker or keyboard: → or Space goes on, ← undoes, B blanks the screen, and F fills it.
stage-round = Round { $round }
stage-vote-figure = Which figure is meant? Vote on your phone.
stage-speaker-gone = This round has lost its speaker
stage-volunteers = Volunteers: { $count }
stage-no-volunteer = Waiting for a volunteer
stage-pass-over = Press again to pass over { $name }.
stage-point = ✓ A point
stage-tie = ✗ A tie, so no point
stage-no-point = ✗ No point
stage-words = Words
stage-called = What it has been called
stage-block = Block { $block }
stage-room = Room
stage-on-target = On the target
stage-leaders = The best in the room
stage-wins = { $wins } right
stage-rank = Your place: { $rank }
stage-shared = shared by { $count }
stage-new-colours = New game: colours
stage-new-figures = New game: figures
stage-undo-begin = Undo this round
stage-undo-reveal = Undo the reveal
stage-undo-remove = Undo the removal
stage-undo-finish = Back to the game
stage-undo-restart = Back to the last game
stage-join-first = Join with a nickname first.
stage-already-in = You are already in, under another nickname.
stage-no-round = No round has begun yet.
stage-over = This game is over.
stage-too-late = That round was already over, so your vote did not count.
stage-not-described = Nothing has been described yet.
stage-speaker-votes = The speaker does not vote.
stage-not-speaker = Only this round’s speaker can write.
stage-no-such-place = That is not one of the choices.
stage-vote-stands = The answer has been shown, so your vote stands.
stage-moved-on = The stage had moved on, so that press did nothing.
stage-guest-gone = That guest is no longer in the room.
stage-thinking = The model is still thinking. Try again in a moment.
stage-no-words = The model cannot speak this language. Call a volunteer.
stage-cannot-see = This chat model cannot see the figures.
stage-nothing-to-undo = There is nothing left to undo.
