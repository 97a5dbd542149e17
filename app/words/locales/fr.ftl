## Model-written.

language-name = Français
direction = ltr
language-note = Cette traduction a été écrite par un modèle de langue.

## The front page

title = Deixis : le jeu des couleurs
languages = Langue
home-title = Trois couleurs. Saurez-vous dire laquelle ?
rules = Les deux joueurs voient les trois mêmes couleurs, à des places différentes. L’un décrit la cible, l’autre clique dessus.
reference-title = Deixis : le jeu des descriptions
reference-rules = Un jeu où l’on met en mots ce que l’on voit, et où l’on devine ce que les mots désignent.
home-example = le plus terne des deux verts
home-stored = Les messages et les clics sont conservés sur ce serveur pour la recherche. Ne donnez aucune information personnelle.
way-model = Jouer avec le modèle
way-model-detail = Un réseau de neurones qui a appris ses noms de couleurs auprès de joueurs humains.
way-model-absent = Le modèle ne parle pas encore cette langue.
knows-names = En français, le modèle ne connaît que des noms de couleurs : restez simple.
knows-nothing = Le modèle n’a pas appris cette langue. Il ne peut qu’écouter, et devine d’après des mots proches.
way-friend = Inviter un proche
way-friend-detail = Choisissez votre rôle et envoyez le lien. La partie commence dès qu’il est ouvert.
way-stranger = Jouer avec un inconnu
way-stranger-detail = Jouez à tour de rôle avec la prochaine personne qui arrive.
way-stranger-go = Trouver un partenaire
way-figures = Nommer les silhouettes
way-figures-detail = Décrivez quatre fois six formes étranges, et voyez vos descriptions raccourcir.
way-figures-friend = Avec un proche
way-figures-stranger = Avec un inconnu
way-figures-model = Les nommer avec le modèle
way-figures-model-detail = Il ne voit pas les silhouettes. Il se fie aux noms qu’on leur a donnés, et reprend les vôtres.
way-pronouns = Deviner le pronom
way-pronouns-detail = Un autre jeu : quel pronom français traduit « it » ou « they » ? Mesurez-vous au modèle.
way-pronouns-go = Jouer aux pronoms
way-about = Des jeux pour étudier comment on met les choses en mots
way-now = Jouer
way-now-model = Avec le modèle, sans inscription.
way-colours = Nommer les couleurs
way-researchers = Recherche
way-study = Menez votre propre étude
way-study-detail = Apportez vos images ou vos couleurs, recrutez avec un lien et exportez chaque message, sans programmer. Il vous faut un compte sur ce serveur, ou son secret. Le tableau de bord est en anglais.
way-study-new = Créer une étude
way-study-dashboard = Tableau de bord
way-return-game = Reprendre votre partie
way-return-invitation = Revenir à votre invitation
part-speaker = Décrire
part-listener = Deviner
part-turns = Alterner

## Getting into a game

connecting = Connexion…
needs-script = Ce jeu a besoin de JavaScript. Activez-le, puis rechargez la page.
offline = Connexion perdue. Reconnexion…
unavailable = Le serveur est en pause. Rien n’est perdu et le temps ne compte pas. Reconnexion…
pending = Votre action attend d’être envoyée…
pending-report = Votre signalement attend d’être envoyé…
pending-leave = Vous partirez dès que le serveur répondra.
back-home = Retour à l’accueil
reload = Recharger
play-here = Jouer dans cet onglet
invite-title = En attente de votre invité
invite-detail = Envoyez-lui ce lien et gardez cette page ouverte.
invite-link = Lien d’invitation
invite-copy = Copier
invite-copied = Copié
invite-local = Cette adresse ne fonctionne que sur cet ordinateur. Pour inviter quelqu’un à distance, ouvrez Deixis à une adresse qui lui est accessible.
way-uncopied = Votre navigateur a refusé de copier le lien. Il est sélectionné : copiez-le vous-même.
way-host-away = L’autre personne n’est pas là pour l’instant. Dites-lui que vous y êtes : la partie commence dès qu’elle rouvre sa page.
way-own-link = C’est votre propre invitation
way-own-link-detail = Le lien fonctionne et n’a pas encore servi. Envoyez-le à votre invité.
way-own-link-play = Jouer les deux rôles
way-next-game = Attendre sa prochaine partie
way-elsewhere = Quelqu’un attend dans une autre langue ou un autre jeu. Vous pouvez le rejoindre :
queue-title = Recherche d’un partenaire
queue-detail = La partie commence dès que quelqu’un arrive.
queue-offer = Personne n’est encore venu. Vous pouvez attendre ou jouer avec le modèle.
queue-take-model = Jouer avec le modèle
closed-outdated = Cette page n’est plus à jour
closed-outdated-detail = Rechargez-la pour reprendre où vous en étiez.
closed-replaced = Ouvert dans un autre onglet
closed-replaced-detail = La partie continue dans l’onglet le plus récent. Vous pouvez fermer celui-ci, ou y ramener la partie.
closed-taken = Cette partie est complète
closed-taken-detail = Deux joueurs ont déjà utilisé cette invitation. Si vous en faites partie, ouvrez-la dans le navigateur où vous avez joué.
closed-full = Le serveur est complet pour le moment
closed-full-detail = Désolé, il y a trop de joueurs. Réessayez dans quelques minutes.
try-again = Réessayer
closed-not-offered = Cette partie n’est pas proposée
closed-not-offered-detail = Ce serveur n’offre pas cette langue ou ce partenaire, ou celui-ci joue déjà une autre partie.
not-found = Il n’y a rien à cette adresse
not-found-detail = Le lien est peut-être tronqué. Vérifiez-le, ou recommencez.

## A round

round-of = Tour { $round }/{ $rounds }
game-of = Partie { $game } sur { $games }
score = Score { $score }
you-speak = Décrivez
you-listen = Devinez
prompt-describe = Décrivez la couleur cible
prompt-describe-picture = Décrivez l’image cible
prompt-name = Décrivez cette couleur
prompt-name-picture = Décrivez cette image
prompt-wait = Attendez une description
prompt-wait-click = Attendez son choix
prompt-click = Cliquez sur la couleur décrite
prompt-click-picture = Cliquez sur l’image décrite
prompt-guess = Cliquez sur une couleur
prompt-guess-picture = Cliquez sur une image
prompt-right = ✓ Exact
prompt-wrong = ✗ Pas celle-là
prompt-over = Le choix est fait
prompt-saved = Réponse enregistrée
prompt-timed-out = Le temps est écoulé
prompt-ready = Préparez-vous
awaited-partner = Votre partenaire se prépare…
awaited-pictures = Chargement des images…
awaited-retry = Une image n’a pas chargé. Vous n’y êtes pour rien, et le temps ne compte pas. Nouvel essai…
awaited-retry-open = Une image n’a pas chargé. Vous n’y êtes pour rien. Nouvel essai…
briefing-title = Les règles de votre partie
briefing-done = Commencer
place-left = Couleur de gauche
place-middle = Couleur du milieu
place-right = Couleur de droite
place = Couleur { $number } sur { $count }
place-picture = Image { $number } sur { $count }
place-marked = { $place } : { $mark }
mark-target = Cible
mark-found = ✓ Cible
mark-missed = ✗ Choisie
mark-pending = Envoi…
enlarge = Agrandir
enlarged = Les images agrandies
enlarged-close = Retour au jeu
belief = Ce que devinerait le modèle
belief-later = L’avis du modèle s’affiche après votre clic
belief-tiles = Les pourcentages montrent ce que le modèle devinerait.
chat = Discussion
message = Message
message-removed = Message supprimé
send = Envoyer
replies = Vos réponses
hint-speaker = Décrivez la cible…
hint-speaker-picture = Décrivez la cible…
hint-single = Votre description…
hint-listener = Posez une question…
hint-sent = Message envoyé
note-keys = Pour choisir au clavier : les flèches, puis Entrée.
note-one-message = Vous n’avez qu’un message par tour.
note-no-chat = Dans ce rôle, vous ne pouvez pas écrire.
note-recording = Ces messages sont enregistrés : personne n’écrit en direct.
note-alone = L’envoi de votre message termine le tour.
note-late = Le temps est presque écoulé.
who-you = Vous
who-partner = Partenaire
who-model = Modèle
who-recording = Enregistrement
typing = { $who } écrit
notice-partner-away = Votre partenaire est hors ligne. Vos tours restent acquis. Attente :
notice-partner-idle = Votre partenaire ne répond pas. Vos tours restent acquis. Attente :
notice-you-idle-picture = Toujours là ? Cliquez sur une image pour rester dans la partie :
notice-you-idle-single = Toujours là ? Envoyez une description pour rester dans la partie :
notice-you-idle =
    { $turn ->
        [describe] Toujours là ? Décrivez la cible pour rester dans la partie :
        [click] Toujours là ? Cliquez sur une couleur pour rester dans la partie :
       *[confirm] Toujours là ? Validez un choix pour rester dans la partie :
    }
leave = Quitter
leave-title = Quitter cette partie ?
leave-detail = Vous ne pourrez pas y revenir.
stay = Rester
leave-confirm = Quitter la partie

## In the demo, where nobody is paid, each `KEY-demo` is shown in place of its `KEY`.

unavailable-demo = Le serveur est en pause. Rien n’est perdu. Reconnexion…
awaited-retry-demo = Une image n’a pas chargé. Nouvel essai…
awaited-retry-open-demo = Une image n’a pas chargé. Nouvel essai…
notice-partner-away-demo = Votre partenaire est hors ligne. Vous pouvez partir, ou attendre encore
notice-partner-idle-demo = Votre partenaire ne répond pas. Sans réponse, la partie finit dans

## A round in a group

# The players' names: short, and nothing that a colour, a picture or a real person might be called.
seat-1 = Alpha
seat-2 = Bêta
seat-3 = Gamma
seat-4 = Iota
seat-5 = Kappa
seat-6 = Lambda
seat-7 = Oméga
seat-8 = Sigma
roster = Membres du groupe
member-you = { $name } (vous)
member-speaks = décrit
member-listens = devine
member-left = a quitté la partie
who-somebody = Quelqu’un
prompt-wait-for = { $name } va décrire
prompt-wait-clicks = Attendez leurs choix
prompt-chosen = D’autres choisissent encore
prompt-over-group = Tout le monde a choisi
prompt-tally = Bons choix : { $right } sur { $count }
mark-chosen = Choisie
place-chosen-by = { $place }, choix de : { $names }
names = { $names }, { $name }
awaited-group = Les autres se préparent…
notice-member-away = Quelqu’un est hors ligne. S’il reste assez de monde, on continue sans cette personne dans
notice-member-idle = Quelqu’un ne répond pas. S’il reste assez de monde, on continue sans cette personne dans
report-group-title = Signaler quelqu’un ?
report-group-detail = Vous quittez l’étude, et les tours joués vous sont payés ; personne d’autre n’est exclu. Précisez de qui il s’agit. L’équipe de recherche examine votre signalement ; si vous étiez dans votre droit, votre paiement est ensuite le même que si les autres étaient partis.
report-group-confirm = Signaler et quitter

## Refusals

refused-malformed = Le serveur n’a pas compris. Veuillez réessayer.
refused-empty = Écrivez d’abord un message.
refused-too-long = Trop long : { $limit } caractères au plus.
refused-too-many = Ce tour ne peut pas contenir plus de messages.
refused-not-allowed = Les règles de cette partie ne permettent pas ce message.
refused-too-fast = C’est trop d’un coup. Veuillez ralentir.
refused-wrong-round = Ce tour était déjà terminé.
refused-not-listener = Seul le joueur qui devine peut cliquer.
refused-not-described = Attendez la description avant de cliquer.
refused-already-clicked = Le choix de ce tour est déjà fait.
refused-already-clicked-picture = Le choix de ce tour est déjà fait.
refused-not-playing = Vous n’êtes dans aucune partie.
refused-not-stored = Le serveur n’a pas encore pu l’enregistrer. Nouvel essai…
unsent-message = Votre message visait un tour précédent : il n’a pas été envoyé.
unsent-report = La partie était déjà finie : votre signalement n’a pas été envoyé. Vous pouvez écrire à l’équipe de recherche par la plateforme.

## What the model says when it listens

model-unsure = J’hésite. Pouvez-vous préciser ?
model-undescribed = Quelle couleur est la cible ?
model-torn = Est-ce { $first }, ou { $second } ?
model-guessing = Je ne sais pas, alors je devine.
model-may-guess = Si j’hésite encore, je devinerai.
model-waiting = Prenez votre temps.
model-places = Nos couleurs ne sont pas aux mêmes places. De quelle couleur est la cible ?
model-no-words = Je n’ai pas encore de mots pour celle-ci. Essayez de deviner.

## The summary

summary-finished = Partie terminée
summary-stopped = La partie a dû s’arrêter
summary-you-left = Vous n’êtes plus dans cette partie
summary-partner-left = Votre partenaire a quitté la partie
summary-score = { $right } sur { $rounds }
summary-colours = Couleurs
summary-listener = Joueur
summary-model = Modèle
summary-note = Le modèle a lu les mêmes descriptions et a pris la couleur qu’il jugeait la plus probable.
summary-turns-note = Chaque colonne compte les tours où ce joueur devinait.
way-again = Rejouer
way-again-friend = Si vous rejouez tous les deux, vous vous retrouvez sans nouveau lien.
summary-block = Série
summary-words = Mots par tour
summary-words-note = Ce sont les mots de qui décrit. La plupart des duos en emploient moins à mesure qu’ils s’accordent sur des noms.
summary-decimal = { $whole },{ $tenth }
condition-far = Éloignées
condition-far-detail = toutes différentes
condition-split = Partagées
condition-split-detail = deux semblables
condition-close = Proches
condition-close-detail = toutes semblables

## The pronoun game

pronouns-title = Deixis : le jeu des pronoms
pronouns-rules = Lisez une phrase anglaise et sa traduction, puis choisissez le pronom français qui manque.
pronouns-prompt = Quel pronom manque ?
pronouns-english = Anglais
pronouns-french = Français
pronouns-gap = le pronom manquant
pronouns-choose = Votre choix
pronouns-also = D’autres conviendraient-ils aussi ?
pronouns-other = Un autre mot, ou aucun
pronouns-confirm = Valider
pronouns-score = Vous { $you } : { $model } Modèle
pronouns-same = ✓ Comme le traducteur
pronouns-differs = Le traducteur a choisi autrement
pronouns-noted = Réponse enregistrée
pronouns-pronoun = Pronom
pronouns-chosen-by = Choisi par
pronouns-translator = Traducteur
pronouns-also-yours = Vous, aussi
pronouns-model-written = Les phrases de cette démonstration et leurs traductions ont été écrites par un modèle de langue.
pronouns-summary = Un point revient à qui choisit comme le traducteur. Un autre choix peut être tout aussi correct.

## A study's steps

continue = Continuer
optional = (facultatif)
step-of = Étape { $step } sur { $steps } : { $name }
step-consent = Consentement
step-instructions = Consignes
step-quiz = Questionnaire
step-vision = Test des couleurs
step-game = Jeu
step-survey = Enquête
time-limit = Encore { $minutes } min pour cette page
time-limit-near = Terminez cette page pour rester dans l’étude :
bad-link = Il manque votre identifiant dans ce lien
bad-link-detail = Ouvrez l’étude depuis la plateforme où vous l’avez trouvée : elle ajoute votre identifiant au lien. Si c’est ce que vous avez fait, signalez-le à l’équipe de recherche.
repeated-link = Ce lien contient plusieurs identifiants
repeated-link-detail = Nous ne savons pas lequel est le vôtre. Rouvrez l’étude depuis la plateforme où vous l’avez trouvée. Si cette page revient, prévenez l’équipe de recherche.
unsigned-link = Ouvrez cette étude depuis Prolific
unsigned-link-detail = Ce lien a expiré ou ne vient pas de Prolific. Rouvrez l’étude depuis votre page Prolific. Si cette page revient, prévenez l’équipe de recherche.
unchecked-link = Nous n’avons pas pu vérifier votre lien
unchecked-link-detail = Prolific ne nous a pas répondu. Vous n’y êtes pour rien. Patientez un instant, puis rouvrez l’étude depuis votre page Prolific.
no-demo = Ce serveur héberge des études
no-demo-detail = Pour participer, ouvrez le lien que vous avez reçu.
paused-title = Cette étude est en pause
paused-detail = Personne ne peut commencer pour le moment. Si vous gardez cette page ouverte, elle continuera d’elle-même à la reprise. Cette attente n’est pas rémunérée.
paused-leave = Ne pas attendre
recover-title = Cet identifiant a déjà servi pour l’étude
recover-detail = Pour continuer ici, ou revoir votre dernière page, saisissez le code de reprise affiché au début. Si vous ne l’avez plus, retournez au navigateur où vous avez commencé, ou demandez un nouveau code à l’équipe de recherche.
recovery-code = Code de reprise
recovery-keep = Si vous devez changer de navigateur ou d’appareil, ce code vous ramène ici. Notez-le :
consent-title = Avant de commencer
consent-agree = J’accepte de participer
consent-decline = Je refuse
consent-reconsider = Revenir au consentement
instructions-title = Comment jouer
practice-as-listener = Entraînez-vous à deviner
practice-as-speaker = Entraînez-vous à décrire
practice-listen = Lisez le message, puis cliquez sur la couleur qu’il décrit.
practice-listen-picture = Lisez le message, puis cliquez sur l’image qu’il décrit.
practice-description = le bleu foncé
practice-description-picture = celle qui a trois pointes
practice-again = ✗ Pas celle-là. Réessayez.
practice-speak = Le cadre désigne la cible. Décrivez-la, puis envoyez votre message.
practice-done = ✓ C’est tout. Votre partenaire cliquerait maintenant.
practice-done-alone = ✓ C’est tout.
practice-first = Essayez les deux rôles ci-dessus, dans l’ordre, pour continuer.
practice-needed = Terminez l’entraînement ci-dessus pour continuer.
quiz-title = Quelques questions rapides
quiz-detail = Toutes les réponses doivent être justes. Nombre d’essais : { $tries }.
quiz-again = Au moins une réponse était fausse. Relisez les consignes. Essais restants : { $tries }.
quiz-instructions = Les consignes
quiz-pictured = Répondez à la question de l’image.
quiz-picture = Une question dans la langue de l’étude, sous forme d’image
vision-title = Un test de votre écran et de votre vision des couleurs
vision-detail = Désactivez tout mode nuit ou filtre de couleur. Dans chaque série, cliquez sur l’intrus : en général sa teinte diffère, alors que la luminosité varie partout. Si tout se ressemble, choisissez au hasard.
vision-trial = Série { $trial } sur { $trials }
vision-patch = Pastille { $number }
vision-note = Vos réponses sont enregistrées, mais n’influent ni sur votre rémunération ni sur votre participation. Ce n’est pas un examen médical.
waiting-title = En attente de votre partie
waiting-detail = Gardez cette page ouverte. Si vous changez d’onglet, un son et le titre de l’onglet vous rappelleront. Si une partie ne démarre pas, vous gardez votre place.
waiting-requeued = Votre partie s’est arrêtée tôt. Les tours joués vous restent payés, et vous passez en tête de file pour une nouvelle partie.
waiting-limit = Vous n’attendrez pas plus longtemps.
waiting-missing =
    { $count ->
        [one] Il manque encore une personne.
       *[other] Il manque encore { $count } personnes.
    }
between-title = En attente de la partie suivante
between-new-partner = Vous allez changer de partenaire.
between-detail = Elle démarre d’elle-même dès que tout le monde est libre. Gardez cette page ouverte. Si vous changez d’onglet, un son et le titre de l’onglet vous rappelleront.
between-paid = Cette attente est payée comme celle de votre première partie.
called-title = Votre partie est prête
called-detail = Appuyez sur Démarrer avant la fin du délai.
called-start = Démarrer
called-answered = La partie va commencer…
missed-title = Êtes-vous toujours là ?
missed-detail = Une partie était prête, mais vous ne l’avez pas démarrée. Signalez votre retour pour reprendre la file.
missed-here = Je suis là
survey-title = Quelques dernières questions
survey-no-answer = Sans réponse
survey-detail = La partie est terminée. Vos réponses n’influent pas sur votre rémunération.
survey-partner-left = La partie s’est arrêtée tôt, car votre partenaire l’a quittée. Ce que vous avez fait sera payé, quelles que soient vos réponses.
quit = Quitter
quit-title = Quitter l’étude ?
quit-detail = Vous ne pourrez pas y revenir. Les tours joués et l’attente vous restent payés.
quit-confirm = Quitter l’étude
report = Signaler
report-title = Signaler votre partenaire ?
report-detail = La partie s’arrête pour vous deux, et les tours joués sont payés à chacun. L’équipe de recherche examine votre signalement ; qui était dans son droit est ensuite payé comme si son partenaire était parti.
report-reason = Que s’est-il passé ?
report-reason-missing = Dites ce qui s’est passé, pour que l’équipe de recherche puisse en juger.
report-confirm = Signaler
refused-wrong-step = Cette étape est déjà passée, ou pas encore ouverte.
refused-wrong-code = Ce n’est pas le code de reprise de cet identifiant.

## A study's endings

exit-completed = Merci !
exit-completed-detail = Vous avez terminé l’étude.
exit-partner-left = Votre partenaire n’est plus dans la partie
exit-partner-left-detail = Vous n’y êtes pour rien, et ce que vous avez fait compte.
exit-never-matched = Nous ne vous avons pas trouvé de partenaire
exit-never-matched-detail = Nous en sommes désolés. L’attente est finie, et il n’y a plus rien à faire ici.
exit-left-early = Vous avez quitté l’étude
exit-left-early-detail = Merci du temps que vous lui avez consacré.
exit-timed-out = Votre absence a trop duré
exit-timed-out-detail = Sans nouvelles de vous à temps, nous avons mis fin à votre participation.
exit-reported = Votre partenaire a signalé cette partie
exit-reported-detail = La partie est terminée pour vous deux. À lui seul, un signalement ne donne tort à personne.
exit-report-made = Votre signalement a été envoyé
exit-report-made-detail = Merci de nous avoir prévenus. La partie est terminée pour vous deux.
exit-review = L’équipe de recherche examinera le signalement. Pour l’instant, les tours joués sont payés à chacun. Qui était dans son droit sera ensuite payé comme si son partenaire était parti. Rouvrez cette page plus tard pour connaître la décision.
exit-report-ruled = Le signalement a été examiné
exit-report-ruled-detail = L’équipe de recherche maintient cette issue : les tours joués sont payés. Vous pouvez lui écrire par la plateforme.
exit-report-upheld = La décision vous est favorable
exit-report-upheld-detail = Votre paiement est le même que si votre partenaire avait quitté la partie.
exit-failed-quiz = Le questionnaire n’est pas réussi
exit-failed-quiz-detail = Vous avez épuisé vos essais et ne pouvez pas continuer. Si votre plateforme le demande, retirez votre participation ; ce n’est pas un rejet.
exit-no-consent = Vous avez choisi de ne pas participer
exit-no-consent-detail = Rien n’a été conservé à votre sujet. Si votre plateforme le demande, retirez votre participation.
exit-study-full = Cette étude n’a plus de place pour le moment
exit-study-full-detail = Nous en sommes désolés. Rien n’a été conservé à votre sujet. Vous pouvez recharger cette page plus tard, au cas où une place se libère. Sinon, si votre plateforme le demande, retirez votre participation.
exit-barred = Cette étude est réservée à de nouveaux participants
exit-barred-detail = Merci de votre intérêt. Vous avez déjà pris part à une étude proche, et ne pouvez donc pas participer à celle-ci. Votre travail n’est pas en cause, et cette étude n’a rien conservé à votre sujet. Si votre plateforme le demande, retirez votre participation.
exit-technical-failure = La partie a dû être arrêtée
exit-technical-failure-detail = Le problème vient de nous, et ce que vous avez fait compte.
exit-pay = Vous avez gagné { $pay } au total. Cette somme peut vous parvenir en plusieurs versements.
exit-pay-so-far = Vous avez gagné { $pay } pour l’instant.
exit-link = Retourner à la plateforme
exit-no-link = Vous pouvez fermer cette page.
exit-repeat = Participer de nouveau
debrief-people = Votre partenaire était une autre personne.
debrief-model = Votre partenaire était un programme, entraîné sur des parties entre humains.
debrief-both = Vous avez joué en partie avec une personne et en partie avec un programme, entraîné sur des parties entre humains.
debrief-agent = Votre partenaire était un programme.
debrief-both-agent = Vous avez joué en partie avec une personne et en partie avec un programme.

## Course credit. In a study on SONA, each `KEY-credit` is shown in place of its `KEY`.

paused-detail-credit = Personne ne peut commencer pour le moment. Si vous gardez cette page ouverte, elle continuera d’elle-même à la reprise. Cette attente ne donne pas de crédit.
vision-note-credit = Vos réponses sont enregistrées, mais n’influent ni sur votre crédit ni sur votre participation. Ce n’est pas un examen médical.
waiting-limit-credit = Vous n’attendrez pas plus longtemps. Si aucune partie ne se présente, le crédit vous reste acquis.
waiting-requeued-credit = Votre partie s’est arrêtée tôt. Votre crédit n’en souffre pas, et vous passez en tête de file pour une nouvelle partie.
survey-detail-credit = La partie est terminée. Vos réponses n’influent pas sur votre crédit, que vous recevrez à la page suivante.
survey-partner-left-credit = La partie s’est arrêtée tôt, car votre partenaire l’a quittée. Vous recevrez votre crédit à la page suivante, quelles que soient vos réponses.
quit-detail-credit = Vous ne pourrez pas y revenir, et partir ne donne pas le crédit. Pour toute question à ce sujet, écrivez à l’équipe de recherche.
report-detail-credit = La partie s’arrête pour vous deux. L’équipe de recherche examine votre signalement ; qui était dans son droit reçoit ensuite le crédit.
report-group-detail-credit = Vous quittez l’étude ; personne d’autre n’est exclu. Précisez de qui il s’agit. L’équipe de recherche examine votre signalement ; si vous étiez dans votre droit, vous recevez ensuite le crédit.
between-paid-credit = Cette attente n’influe pas sur votre crédit.
exit-completed-detail-credit = Vous avez terminé l’étude, et le crédit vous est acquis. Appuyez sur le bouton ci-dessous pour le recevoir.
exit-partner-left-detail-credit = Vous n’y êtes pour rien, et le crédit vous est acquis. Appuyez sur le bouton ci-dessous pour le recevoir.
exit-never-matched-detail-credit = Nous en sommes désolés. L’attente est finie, et le crédit vous est acquis. Appuyez sur le bouton ci-dessous pour le recevoir.
exit-technical-failure-detail-credit = Le problème vient de nous, et le crédit vous est acquis. Appuyez sur le bouton ci-dessous pour le recevoir.
exit-left-early-detail-credit = Merci du temps que vous lui avez consacré. Pour toute question sur le crédit, écrivez à l’équipe de recherche.
exit-timed-out-detail-credit = Sans nouvelles de vous à temps, nous avons mis fin à votre participation. Pour toute question sur le crédit, écrivez à l’équipe de recherche.
exit-review-credit = L’équipe de recherche examinera le signalement. Qui était dans son droit recevra ensuite le crédit, comme si son partenaire était parti. Rouvrez cette page plus tard pour connaître la décision.
exit-report-ruled-detail-credit = L’équipe de recherche maintient cette issue. Pour toute question sur le crédit, écrivez-lui.
exit-report-upheld-detail-credit = Le crédit vous est acquis. Si vous ne l’avez pas encore reçu, appuyez sur le bouton ci-dessous.
exit-failed-quiz-detail-credit = Vous avez épuisé vos essais et ne pouvez pas continuer. Pour toute question sur le crédit, écrivez à l’équipe de recherche.
exit-no-consent-detail-credit = Rien n’a été conservé à votre sujet. Vous pouvez annuler votre inscription, et obtenir le crédit dans une autre étude.
exit-barred-detail-credit = Merci de votre intérêt. Vous avez déjà pris part à une étude proche, et ne pouvez donc pas participer à celle-ci. Votre travail n’est pas en cause, et cette étude n’a rien conservé à votre sujet. Vous pouvez annuler votre inscription, et obtenir le crédit dans une autre étude.
exit-study-full-detail-credit = Nous en sommes désolés. Rien n’a été conservé à votre sujet. Vous pouvez recharger cette page plus tard, au cas où une place se libère. Sinon, annulez votre inscription, ou écrivez à l’équipe de recherche au sujet du crédit.

## In a study with groups, partners or parts, each `KEY-groups` is shown in place of its `KEY`. It must suit a pair too.

queue-title-groups = À la recherche d’autres personnes
called-answered-groups = Tout le monde doit appuyer sur Démarrer…
survey-partner-left-groups = La partie s’est arrêtée tôt, car il ne restait plus assez de monde. Ce que vous avez fait sera payé, quelles que soient vos réponses.
survey-partner-left-credit-groups = La partie s’est arrêtée tôt, car il ne restait plus assez de monde. Vous recevrez votre crédit à la page suivante, quelles que soient vos réponses.
exit-partner-left-groups = Il ne restait plus assez de monde pour continuer
exit-never-matched-groups = Nous n’avons pas trouvé assez de monde
exit-report-made-detail-groups = Merci de nous avoir prévenus. Votre participation est terminée.
exit-review-groups = L’équipe de recherche examinera le signalement. Pour l’instant, les tours joués vous sont payés. Si vous étiez dans votre droit, votre paiement sera ensuite le même que si les autres étaient partis. Rouvrez cette page plus tard pour connaître la décision.
exit-review-credit-groups = L’équipe de recherche examinera le signalement. Si vous étiez dans votre droit, vous recevrez ensuite le crédit. Rouvrez cette page plus tard pour connaître la décision.
exit-report-upheld-detail-groups = Votre paiement est le même que si les autres avaient quitté la partie.
debrief-people-groups = Vous n’avez joué qu’avec de vraies personnes.
debrief-model-groups = Vous avez joué avec un programme, entraîné sur des parties entre humains.
debrief-both-groups = Vous avez joué à la fois avec des personnes et avec un programme, entraîné sur des parties entre humains.
debrief-agent-groups = Vous avez joué avec un programme.
debrief-both-agent-groups = Vous avez joué à la fois avec des personnes et avec un programme.

## A study's default texts. Keys that start with `study-` stay on the server.

study-consent =
    Nous vous invitons à participer à une recherche sur la façon de décrire les couleurs. Vous ferez un court jeu avec un partenaire, par messages écrits, puis répondrez à quelques questions.

    Nous enregistrons vos messages, vos clics et leur chronologie, le fait de coller du texte ou de quitter la page, votre type d’appareil, un court test de vision des couleurs et vos réponses. Ces données peuvent être publiées sous pseudonyme à des fins de recherche. Votre identifiant de plateforme sert seulement à vous payer et à éviter une double participation. Ne donnez aucune information personnelle dans la discussion.

    La participation est volontaire, et nous ne connaissons pas d’autre risque que ceux d’une discussion ordinaire en ligne. Vous pouvez partir à tout moment. Pour poser une question ou faire effacer vos données, écrivez à l’équipe de recherche par la plateforme où vous avez trouvé cette étude.

    En acceptant, vous confirmez avoir au moins 18 ans.
study-consent-credit =
    Nous vous invitons à participer à une recherche sur la façon de décrire les couleurs. Vous ferez un court jeu avec un partenaire, par messages écrits, puis répondrez à quelques questions.

    Nous enregistrons vos messages, vos clics et leur chronologie, le fait de coller du texte ou de quitter la page, votre type d’appareil, un court test de vision des couleurs et vos réponses. Ces données peuvent être publiées sous pseudonyme à des fins de recherche. Votre identifiant de plateforme sert seulement à vous attribuer le crédit et à éviter une double participation. Ne donnez aucune information personnelle dans la discussion.

    La participation est volontaire, et nous ne connaissons pas d’autre risque que ceux d’une discussion ordinaire en ligne. Vous pouvez partir à tout moment. Pour poser une question ou faire effacer vos données, écrivez à l’équipe de recherche par la plateforme où vous avez trouvé cette étude.

    En acceptant, vous confirmez avoir au moins 18 ans.
study-consent-model = Votre partenaire peut être une personne ou un programme. Nous vous le dirons à la fin.
study-consent-chat = Les messages de votre partie peuvent être envoyés à un service extérieur qui fait fonctionner un modèle de langue. Votre identifiant de plateforme n’est jamais envoyé. Nous ne pouvons pas effacer ce que ce service conserve.
study-consent-base = L’étude complète est payée { $pay }. Si elle s’arrête plus tôt, les tours joués vous sont payés.
study-consent-bonus = Chaque tour réussi ajoute { $pay }.
study-consent-waiting = L’attente d’un partenaire est payée { $pay } la minute.
study-consent-credit-terms = Terminer l’étude vous donne droit au crédit. Il en va de même si elle s’arrête plus tôt sans que vous y soyez pour rien.
study-instructions =
    Vous jouez { $rounds } tours avec un partenaire. À chaque tour, vous voyez les trois mêmes couleurs, mais à des places différentes : « celle de gauche » ne sert donc à rien.

    L’un de vous décrit : il voit un cadre autour de la couleur cible. L’autre devine, et ne voit pas ce cadre. Le premier décrit la cible dans la discussion ; le second clique sur la couleur qu’il pense être la bonne. Vous réussissez ensemble si c’est la cible.

    Vous pouvez tous deux écrire à tout moment, en français. Celui qui devine ne peut cliquer qu’après une description, et une seule fois par tour.
study-roles-fixed = Vous gardez le même rôle pendant toute la partie.
study-roles-swap = Vous échangez les rôles après chaque tour.
study-debrief = Cette étude examine comment les descriptions s’adaptent quand les couleurs sont difficiles à distinguer.
study-debrief-chat = Vous avez joué avec un modèle de langue. Les messages de votre partie ont été envoyés au service extérieur qui le fait fonctionner, sans votre identifiant de plateforme.
study-true = Vrai
study-false = Faux
study-quiz-target = Seul le joueur qui décrit voit quelle couleur est la cible.
study-quiz-places = Les couleurs sont aux mêmes places pour les deux joueurs.
study-quiz-chat = Le joueur qui devine peut aussi écrire.
study-quiz-click = Le joueur qui devine peut cliquer avant toute description.
study-language-1 = Que peut-on siroter ? | une tisane | du gravier | une échelle | le tonnerre
study-language-2 = Quel mot signifie « très fatigué » ? | fourbu | espiègle | hautain | friable
study-language-3 = Lequel a des plumes ? | le moineau | la bouilloire | le blaireau | la truite
study-language-4 = Avec quoi nettoie-t-on le sol ? | une serpillière | une louche | une selle | une haie
study-language-5 = Quel est le contraire de « rugueux » ? | lisse | étroit | rassis | creux
study-language-6 = Que porte-t-on à la main ? | une moufle | un foulard | un sabot | un casque
study-survey-partner-human = Pensez-vous que votre partenaire était une personne ? | Oui | Non | Je ne sais pas
study-survey-native = Le français est-il votre langue maternelle ? | Oui | Non
study-survey-french = Quel est votre niveau de français ? | Langue maternelle | Courant | Moins que courant
study-survey-understood = Avez-vous compris les consignes ? | Oui | Non | Pas tout à fait
study-survey-partner = Comment était-ce de jouer avec votre partenaire ? | Bien | Moyen | Mauvais
study-survey-comments = Souhaitez-vous nous dire autre chose ?
study-reference-consent =
    { $company ->
        [alone] Nous vous invitons à participer à une recherche sur la façon de décrire ce que l’on voit. Vous ferez un court jeu sans partenaire, puis répondrez à quelques questions.
       *[partner] Nous vous invitons à participer à une recherche sur la façon de décrire ce que l’on voit. Vous ferez un court jeu avec un partenaire, par messages écrits, puis répondrez à quelques questions.
    }

    { $check ->
        [colours] Nous enregistrons vos messages, vos clics et leur chronologie, le fait de coller du texte ou de quitter la page, votre type d’appareil, un court test de vision des couleurs et vos réponses.
       *[none] Nous enregistrons vos messages, vos clics et leur chronologie, le fait de coller du texte ou de quitter la page, votre type d’appareil et vos réponses.
    } Ces données peuvent être publiées sous pseudonyme à des fins de recherche. Votre identifiant de plateforme sert seulement à vous payer et à éviter une double participation. N’écrivez aucune information personnelle.

    { study-reference-voluntary }
study-reference-consent-credit =
    { $company ->
        [alone] Nous vous invitons à participer à une recherche sur la façon de décrire ce que l’on voit. Vous ferez un court jeu sans partenaire, puis répondrez à quelques questions.
       *[partner] Nous vous invitons à participer à une recherche sur la façon de décrire ce que l’on voit. Vous ferez un court jeu avec un partenaire, par messages écrits, puis répondrez à quelques questions.
    }

    { $check ->
        [colours] Nous enregistrons vos messages, vos clics et leur chronologie, le fait de coller du texte ou de quitter la page, votre type d’appareil, un court test de vision des couleurs et vos réponses.
       *[none] Nous enregistrons vos messages, vos clics et leur chronologie, le fait de coller du texte ou de quitter la page, votre type d’appareil et vos réponses.
    } Ces données peuvent être publiées sous pseudonyme à des fins de recherche. Votre identifiant de plateforme sert seulement à vous attribuer le crédit et à éviter une double participation. N’écrivez aucune information personnelle.

    { study-reference-voluntary }
study-reference-voluntary =
    La participation est volontaire, et nous ne connaissons pas d’autre risque que ceux d’un usage ordinaire d’Internet. Vous pouvez partir à tout moment. Pour poser une question ou faire effacer vos données, écrivez à l’équipe de recherche par la plateforme où vous avez trouvé cette étude.

    En acceptant, vous confirmez avoir au moins 18 ans.
study-reference-debrief = Cette étude examine comment on décrit ce que l’on voit, et comment les autres le comprennent.
study-roles-swap-each-block = Les tours sont groupés en séries, et vous échangez les rôles après chaque série.
study-say-rounds =
    { $count ->
        [one] Vous jouez un tour.
       *[other] Vous jouez { $count } tours.
    }
study-say-rounds-most = Vous jouez au plus { $count } tours.
study-say-partner =
    { $things ->
        [colours] À chaque tour, votre partenaire et vous voyez les mêmes couleurs.
        [both] À chaque tour, votre partenaire et vous voyez les mêmes images et couleurs.
       *[pictures] À chaque tour, votre partenaire et vous voyez les mêmes images.
    }
study-say-places-differ = Elles sont à des places différentes pour chacun : « celle de gauche » ne sert donc à rien.
study-say-places-same = Elles sont aux mêmes places pour tout le monde.
study-say-roles = L’un de vous décrit : il voit un cadre autour de la cible. L’autre devine, et ne voit pas ce cadre. Le premier décrit la cible dans la discussion ; le second clique sur celle qu’il pense être la bonne. Vous réussissez ensemble si c’est la cible.
study-say-speaker-free = Celui qui décrit peut écrire à tout moment.
study-say-speaker-one = Celui qui décrit ne peut envoyer qu’un message par tour.
study-say-speaker-replies = Celui qui décrit choisit parmi quelques messages tout faits.
study-say-listener-free = Celui qui devine peut aussi écrire, à tout moment.
study-say-listener-one = Celui qui devine peut envoyer un message par tour.
study-say-listener-none = Celui qui devine ne peut pas écrire.
study-say-listener-replies = Celui qui devine ne peut pas écrire, mais peut envoyer quelques réponses toutes faites.
study-say-language = Merci d’écrire en français.
study-say-click = Celui qui devine ne peut cliquer qu’après une description, et une seule fois par tour.
study-say-clock = Un tour dure au plus { $count } secondes.
study-say-speak-clock = La description doit être envoyée en { $count } secondes au plus.
study-say-run-out = Si le temps est écoulé, la partie passe au tour suivant.
study-say-feedback = Après chaque tour, vous voyez la cible et le choix qui a été fait.
study-say-feedback-own = Après chaque tour, celui qui a cliqué apprend seulement s’il a vu juste.
study-say-feedback-none = Le résultat des tours ne vous est pas donné.
study-say-recording =
    { $things ->
        [colours] Chaque tour montre des couleurs, et une description de l’une d’elles, écrite à l’avance. Cliquez sur celle que vous pensez être la bonne. Vous avez un seul clic par tour, et personne n’est là pour répondre aux questions.
        [both] Chaque tour montre des images et des couleurs, et une description de l’une d’elles, écrite à l’avance. Cliquez sur celle que vous pensez être la bonne. Vous avez un seul clic par tour, et personne n’est là pour répondre aux questions.
       *[pictures] Chaque tour montre des images, et une description de l’une d’elles, écrite à l’avance. Cliquez sur celle que vous pensez être la bonne. Vous avez un seul clic par tour, et personne n’est là pour répondre aux questions.
    }
study-say-name =
    { $things ->
        [colours] Chaque tour montre une couleur. Écrivez le nom que vous lui donneriez.
        [both] Chaque tour montre une image ou une couleur. Écrivez le nom que vous lui donneriez.
       *[pictures] Chaque tour montre une image. Écrivez le nom que vous lui donneriez.
    }
study-say-describe =
    { $things ->
        [colours] Chaque tour montre des couleurs, avec un cadre autour de la cible. Décrivez-la de sorte qu’une autre personne puisse la reconnaître.
        [both] Chaque tour montre des images et des couleurs, avec un cadre autour de la cible. Décrivez-la de sorte qu’une autre personne puisse la reconnaître.
       *[pictures] Chaque tour montre des images, avec un cadre autour de la cible. Décrivez-la de sorte qu’une autre personne puisse la reconnaître.
    }
study-say-alone = Vous jouez sans partenaire : personne ne répond. L’envoi de votre message termine le tour.
study-say-group = Vous jouez dans un groupe de { $count }.
study-say-group-sees =
    { $things ->
        [colours] À chaque tour, vous voyez tous les mêmes couleurs.
        [both] À chaque tour, vous voyez tous les mêmes images et couleurs.
       *[pictures] À chaque tour, vous voyez tous les mêmes images.
    }
study-say-group-roles = L’un de vous décrit : il voit un cadre autour de la cible. Les autres devinent, et ne voient pas ce cadre. Le premier décrit la cible dans la discussion ; chacun des autres clique, à l’insu du groupe, sur celle qu’il pense être la bonne. Qui devine marque en voyant juste ; qui décrit, selon la part de ceux qui voient juste.
study-roles-group-fixed = C’est toujours la même personne qui décrit, sauf si elle part.
study-roles-group-swap = Après chaque tour, c’est à la personne suivante de décrire.
study-roles-group-swap-each-block = Les tours sont groupés en séries ; après chaque série, c’est à la personne suivante de décrire.
study-say-parts = L’étude compte { $count } parties. Chacune commence par ses propres consignes.
study-say-partners = Vous jouez avec { $count } partenaires, l’un après l’autre. Si le suivant joue encore, vous l’attendez.
study-say-new-partner = **Vous avez un nouveau partenaire.** Il n’a pas vu ce que vous avez écrit aux autres.
study-say-more = Le reste des règles vous sera donné juste avant votre partie.
study-quiz-reference-target = Seul le joueur qui décrit voit quelle est la cible.
study-quiz-reference-places = Tout est à la même place pour tous les joueurs.
study-quiz-one-message = Le joueur qui décrit ne peut envoyer qu’un message par tour.
study-quiz-run-out = Si le temps d’un tour est écoulé, toute la partie s’arrête.
study-quiz-one-click = J’ai un seul clic par tour.
study-quiz-ask = La personne qui a écrit la description peut répondre à mes questions.
study-quiz-message-ends = L’envoi de mon message termine le tour.
study-quiz-answered = Un partenaire répond à mes messages.
study-quiz-leave = Je peux quitter l’étude à tout moment.
study-pronouns-consent =
    Nous vous invitons à participer à une recherche sur la traduction des pronoms. Vous lirez des phrases anglaises et leur traduction française, choisirez le mot qui manque, puis répondrez à quelques questions.

    Nous enregistrons vos choix et leur chronologie, le fait de quitter la page, votre type d’appareil et vos réponses. Ces données peuvent être publiées sous pseudonyme à des fins de recherche. Votre identifiant de plateforme sert seulement à vous payer et à éviter une double participation.

    La participation est volontaire, et nous ne lui connaissons aucun risque. Vous pouvez partir à tout moment. Pour poser une question ou faire effacer vos données, écrivez à l’équipe de recherche par la plateforme où vous avez trouvé cette étude.

    En acceptant, vous confirmez avoir au moins 18 ans.
study-pronouns-consent-credit =
    Nous vous invitons à participer à une recherche sur la traduction des pronoms. Vous lirez des phrases anglaises et leur traduction française, choisirez le mot qui manque, puis répondrez à quelques questions.

    Nous enregistrons vos choix et leur chronologie, le fait de quitter la page, votre type d’appareil et vos réponses. Ces données peuvent être publiées sous pseudonyme à des fins de recherche. Votre identifiant de plateforme sert seulement à vous attribuer le crédit et à éviter une double participation.

    La participation est volontaire, et nous ne lui connaissons aucun risque. Vous pouvez partir à tout moment. Pour poser une question ou faire effacer vos données, écrivez à l’équipe de recherche par la plateforme où vous avez trouvé cette étude.

    En acceptant, vous confirmez avoir au moins 18 ans.
study-pronouns-instructions =
    Vous verrez { $rounds } phrases anglaises, chacune avec la phrase qui la précède. Un « it » ou un « they » y est marqué, et un blanc le remplace dans la traduction française.

    Choisissez le pronom qui convient le mieux. Si aucun ne va, ou s’il ne faut aucun mot, choisissez « Un autre mot, ou aucun ». Cochez ensuite ceux qui seraient aussi du bon français, avec le même sens. Une réponse validée ne peut plus être changée.

    Fiez-vous à votre propre jugement, sans traducteur automatique. Quelques phrases faciles vérifient votre attention.
study-pronouns-debrief = Cette étude examine quels pronoms les francophones acceptent, afin d’évaluer plus justement la traduction automatique.
study-quiz-also = Je peux cocher d’autres pronoms qui conviendraient aussi.
study-quiz-change = Je peux changer une réponse après l’avoir validée.

## The playground and the stage

way-agent = Ou alterner avec { $name }
way-chat = Jouer avec { $name }
way-chat-detail = { $name } est un modèle de conversation. Les messages de votre partie sont envoyés au service extérieur qui le fait fonctionner.
playground = Le bac à sable
playground-detail = Cliquez sur une couleur pour la changer, ou tirez-en de nouvelles. Celle que vous avez décrite reste.
playground-hint = Décrivez l’une des couleurs…
playground-belief = L’avis du modèle, mot après mot
playground-says = Ce que dirait le modèle
playground-map = Où se situe l’expression
playground-map-detail = La teinte varie de gauche à droite, et la saturation diminue vers le bas. Plus le point est gros, plus le modèle dirait cela de cette couleur.
playground-untrained = Les parties dont le modèle a appris n’avaient que des couleurs d’une seule luminosité, 50 %. Au moins une de celles-ci est plus claire ou plus sombre : ses réponses sont moins sûres.
playground-speaker = Qui décrit
playground-listener = Qui écoute
playground-ask = Posez une question, si vous voulez…
playground-answer = Répondez, ou précisez…
playground-offline = Le serveur ne répond pas. Votre texte est conservé, et la réponse apparaîtra à son retour.
stage-welcome = La salle contre le modèle
stage-score = Salle { $room } : { $model } Modèle
stage-you = { $name } : { $wins } pt
stage-join = Rejoindre la salle
stage-nickname = Votre pseudo
stage-enter = Rejoindre
stage-wait = C’est fait. Regardez l’écran.
stage-removed = Votre nom a été retiré
stage-vote = De quelle couleur s’agit-il ? Votez sur votre téléphone.
stage-your-vote = Votre vote
stage-voted = Votes reçus : { $voted }
stage-votes = Les votes de la salle
stage-reveal = La réponse
stage-volunteer = Je veux décrire
stage-volunteered = ✓ Vous êtes volontaire pour décrire
stage-model-speaks = Le modèle décrit
stage-guest-speaks = { $name } décrit
stage-show = Dévoiler
stage-finish = Terminer
stage-room-wins = La salle gagne !
stage-model-wins = Le modèle gagne
stage-draw = Égalité
stage-guests = Dans la salle : { $guests }
stage-remove = Retirer { $name }
stage-local = Les téléphones ne peuvent pas joindre cette adresse. Lancez Deixis avec --listen 0.0.0.0:3000, puis ouvrez cette page par l’adresse de cet ordinateur sur leur réseau, par exemple http://192.168.1.20:3000/admin. Un code QR apparaîtra ici.
stage-bad-name = Un pseudo compte de 1 à 20 caractères.
stage-name-taken = Ce pseudo est déjà pris. Choisissez-en un autre.
stage-full = La salle est complète.
stage-not-now = Ce n’est pas possible pour le moment.
stage-gave-way = Le modèle de conversation est indisponible. Le modèle intégré prend la suite.
stage-failed = Le serveur n’a pas pu le faire. Veuillez réessayer.
stage-colours-rules = Une couleur sur trois est décrite. Chacun vote pour celle dont il s’agit, et le modèle devine aussi.
stage-figures-rules = Les mêmes silhouettes étranges reviennent sans cesse. L’une est décrite, et chacun vote pour celle dont il s’agit.
stage-learns = Le modèle ne voit pas les silhouettes. Il apprend les noms que la salle leur donne.
stage-spoken = Langue des descriptions : { $language }
stage-keys = Télécommande ou clavier : → ou Espace avance, ← annule, B masque l’écran, F passe en plein écran.
stage-round = Tour { $round }
stage-vote-figure = De quelle silhouette s’agit-il ? Votez sur votre téléphone.
stage-speaker-gone = Ce tour n’a plus personne pour décrire
stage-volunteers = Volontaires : { $count }
stage-no-volunteer = En attente d’un volontaire
stage-pass-over = Appuyez de nouveau pour passer le tour de { $name }.
stage-point = ✓ Un point
stage-tie = ✗ Égalité, pas de point
stage-no-point = ✗ Pas de point
stage-words = Mots
stage-called = Ses noms jusqu’ici
stage-block = Série { $block }
stage-room = Salle
stage-on-target = Sur la cible
stage-leaders = Les meilleurs de la salle
stage-wins = { $wins } pt
stage-rank = Votre place : { $rank }
stage-shared = { $count } ex æquo
stage-new-colours = Rejouer : couleurs
stage-new-figures = Rejouer : silhouettes
stage-undo-begin = Annuler ce tour
stage-undo-reveal = Masquer la réponse
stage-undo-remove = Annuler le retrait
stage-undo-finish = Revenir à la partie
stage-undo-restart = Partie précédente
stage-join-first = Entrez d’abord avec un pseudo.
stage-already-in = Vous êtes déjà là, sous un autre pseudo.
stage-no-round = Aucun tour n’a encore commencé.
stage-over = Cette partie est terminée.
stage-too-late = Ce tour était déjà fini : votre vote n’a pas compté.
stage-not-described = Rien n’a encore été décrit.
stage-speaker-votes = La personne qui décrit ne vote pas.
stage-not-speaker = Seule la personne qui décrit peut écrire.
stage-no-such-place = Ce choix n’existe pas.
stage-vote-stands = La réponse a été montrée : votre vote ne change plus.
stage-moved-on = La partie avait déjà avancé : cet appui est resté sans effet.
stage-guest-gone = Cette personne n’est plus dans la salle.
stage-thinking = Le modèle réfléchit encore. Réessayez dans un instant.
stage-no-words = Le modèle ne parle pas cette langue. Appelez un volontaire.
stage-cannot-see = Ce modèle de conversation ne voit pas les silhouettes.
stage-nothing-to-undo = Il n’y a plus rien à annuler.
