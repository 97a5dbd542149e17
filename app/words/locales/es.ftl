### Spanish. Model-written, and not checked by a native speaker.
### It covers the demo, the stage and the playground. A study's other entries show in English.

## About this language

language-name = Español
direction = ltr
language-note = Esta traducción la escribió un modelo de lenguaje.

## The front page

title = Deixis: el juego de los colores
languages = Idioma
home-title = Tres colores. ¿Sabes decir cuál es?
rules = Los dos jugadores ven los mismos tres colores, en distinto orden. Quien habla describe el objetivo, y quien escucha hace clic en él.
reference-title = Deixis: el juego de describir
reference-rules = Un juego de poner en palabras lo que ves, y de entender por las palabras de qué se habla.
home-example = el verde más apagado de los dos
home-stored = Los mensajes y los clics se guardan en este servidor con fines de investigación. No compartas datos personales.
way-model = Juega con el modelo
way-model-detail = Una red neuronal que aprendió a nombrar los colores de personas que jugaron a este juego.
way-model-absent = El modelo aún no habla este idioma.
knows-names = En español, el modelo solo conoce nombres de colores: usa palabras sencillas.
knows-nothing = El modelo no aprendió este idioma. Solo escucha, y adivina por palabras parecidas.
way-friend = Invita a alguien
way-friend-detail = Elige tu papel y recibe un enlace para enviar. La partida empieza cuando lo abran.
way-stranger = Juega con un desconocido
way-stranger-detail = Juega por turnos con la próxima persona que llegue.
way-stranger-go = Buscar pareja
way-figures = Pon nombre a las figuras
way-figures-detail = Describe seis formas extrañas, cuatro veces, y mira cómo se acortan tus frases.
way-figures-friend = Con un amigo
way-figures-stranger = Con un desconocido
way-figures-model = Nómbralas con el modelo
way-figures-model-detail = No ve las figuras. Se guía por cómo se las ha llamado y aprende tus nombres.
way-pronouns = Adivina el pronombre
way-pronouns-detail = Si lees francés: ¿qué pronombre traduce «it» o «they»? Juega contra el modelo.
way-pronouns-go = Jugar a los pronombres
way-about = Juegos para estudiar cómo ponemos las cosas en palabras
way-now = Jugar ahora
way-now-model = Con el modelo, sin registro.
way-colours = Pon nombre a los colores
way-researchers = Investigación
way-study = Haz tu propio estudio
way-study-detail = Usa tus imágenes o colores, recluta con un enlace y exporta cada mensaje, sin programar. Necesitas una cuenta en este servidor, o su clave. El panel está en inglés.
way-study-new = Diseñar un estudio
way-study-dashboard = Panel
way-return-game = Volver a tu partida
way-return-invitation = Volver a tu invitación
part-speaker = Hablar
part-listener = Escuchar
part-turns = Por turnos

## Getting into a game

connecting = Conectando…
needs-script = Este juego necesita JavaScript. Actívalo y vuelve a cargar la página.
offline = Se perdió la conexión. Reconectando…
unavailable = El servidor está en pausa. No se pierde nada y tu tiempo no corre. Reconectando…
pending = Esperando para enviar tu jugada…
pending-leave = Saldrás en cuanto responda el servidor.
back-home = Volver al inicio
reload = Volver a cargar
play-here = Jugar en esta pestaña
invite-title = Esperando a tu invitado
invite-detail = Envíale este enlace y deja esta página abierta.
invite-link = Enlace de invitación
invite-copy = Copiar
invite-copied = Copiado
invite-local = Esta dirección solo funciona en este equipo. Si tu invitado está en otro lugar, abre Deixis en una dirección a la que pueda acceder.
way-uncopied = Tu navegador no quiso copiar el enlace. Está seleccionado: cópialo tú.
way-host-away = La otra persona no está ahora. Avísale de que has llegado: la partida empieza cuando vuelva a abrir su página.
way-own-link = Esta es tu propia invitación
way-own-link-detail = El enlace funciona y sigue sin usar. Envíaselo a tu invitado.
way-own-link-play = Jugar yo los dos papeles
way-next-game = Esperar a su próxima partida
way-elsewhere = Alguien espera en otro idioma o en otro juego. Puedes unirte:
queue-title = Buscando pareja
queue-detail = La partida empieza en cuanto llegue alguien más.
queue-offer = Aún no ha llegado nadie. Puedes seguir esperando o jugar con el modelo.
queue-take-model = Jugar con el modelo
closed-outdated = Esta página está desactualizada
closed-outdated-detail = Vuelve a cargarla para seguir donde estabas.
closed-replaced = Abierto en otra pestaña
closed-replaced-detail = La partida sigue en la pestaña más reciente. Puedes cerrar esta o traer la partida aquí.
closed-taken = Esta partida está completa
closed-taken-detail = Dos jugadores ya han usado esta invitación. Si eres uno de ellos, ábrela en el navegador en el que jugaste.
closed-full = El servidor está lleno por ahora
closed-full-detail = Lo sentimos, hay demasiada gente jugando. Inténtalo de nuevo en unos minutos.
try-again = Reintentar
closed-not-offered = Este juego no está disponible
closed-not-offered-detail = Este servidor no tiene ese idioma o esa pareja, o la pareja está en otra partida.
not-found = No hay nada en esta dirección
not-found-detail = Puede que el enlace esté incompleto. Compruébalo o vuelve a empezar.

## A round

round-of = Ronda { $round }/{ $rounds }
score = Puntos: { $score }
you-speak = Tú hablas
you-listen = Tú escuchas
prompt-describe = Describe el color objetivo
prompt-describe-picture = Describe la imagen objetivo
prompt-wait = Espera una descripción
prompt-wait-click = Espera a quien escucha
prompt-click = Elige el color descrito
prompt-click-picture = Elige la imagen descrita
prompt-right = ✓ Correcto
prompt-wrong = ✗ No era ese
prompt-ready = Prepárate
awaited-partner = Esperando a que tu pareja esté lista…
awaited-pictures = Cargando las imágenes…
awaited-retry = Una imagen no se ha cargado. No es culpa tuya y no te resta tiempo. Reintentando…
awaited-retry-open = Una imagen no se ha cargado. No es culpa tuya. Reintentando…
place-left = Color de la izquierda
place-middle = Color del centro
place-right = Color de la derecha
place-picture = Imagen { $number } de { $count }
place-marked = { $place }: { $mark }
mark-target = Objetivo
mark-found = ✓ Objetivo
mark-missed = ✗ Elegido
mark-pending = Enviando…
enlarge = Ampliar
enlarged = Las imágenes, ampliadas
enlarged-close = Volver al juego
belief = Lo que elegiría el modelo
belief-later = Verás la elección del modelo tras tu clic
belief-tiles = Los porcentajes muestran lo que elegiría el modelo.
chat = Chat
message = Mensaje
message-removed = Mensaje eliminado
send = Enviar
hint-speaker = Describe el objetivo…
hint-speaker-picture = Describe el objetivo…
hint-listener = Pregunta a quien habla…
hint-sent = Mensaje enviado
note-keys = Para elegir con el teclado: las flechas y luego Intro.
who-you = Tú
who-partner = Pareja
who-model = Modelo
typing = { $who } está escribiendo
notice-partner-away = Tu pareja está sin conexión. Tus rondas cuentan igual. Esperamos
notice-partner-idle = Tu pareja no responde. Tus rondas cuentan igual. Esperamos
notice-you-idle-picture = ¿Sigues ahí? Elige una imagen para seguir en la partida:
notice-you-idle =
    { $turn ->
        [describe] ¿Sigues ahí? Describe el objetivo para seguir en la partida:
        [click] ¿Sigues ahí? Elige un color para seguir en la partida:
       *[confirm] ¿Sigues ahí? Confirma una opción para seguir en la partida:
    }
leave = Salir
leave-title = ¿Salir de esta partida?
leave-detail = No podrás volver a entrar.
stay = Quedarme
leave-confirm = Salir de la partida

## In the demo, where nobody is paid, each `KEY-demo` is shown in place of its `KEY`.

unavailable-demo = El servidor está en pausa. No se pierde nada. Reconectando…
awaited-retry-demo = Una imagen no se ha cargado. Reintentando…
awaited-retry-open-demo = Una imagen no se ha cargado. Reintentando…
notice-partner-away-demo = Tu pareja está sin conexión. Puedes salir o esperar hasta
notice-partner-idle-demo = Tu pareja no responde. Si sigue así, la partida termina en

## Refusals

refused-malformed = El servidor no pudo leerlo. Inténtalo de nuevo.
refused-empty = Primero escribe un mensaje.
refused-too-long =
    { $limit ->
        [one] Demasiado largo: el máximo es { $limit } carácter.
       *[other] Demasiado largo: el máximo son { $limit } caracteres.
    }
refused-too-many = No caben más mensajes en esta ronda.
refused-not-allowed = Las reglas de este juego no permiten ese mensaje.
refused-too-fast = Ha sido demasiado de golpe. Ve más despacio.
refused-wrong-round = Esa ronda ya había terminado.
refused-not-listener = Solo puede elegir quien escucha.
refused-not-described = Espera el mensaje de quien habla antes de elegir.
refused-already-clicked = El color de esta ronda ya está elegido.
refused-already-clicked-picture = La imagen de esta ronda ya está elegida.
refused-not-playing = Ahora no estás en ninguna partida.
refused-not-stored = El servidor aún no ha podido guardarlo. Reintentando…
unsent-message = Tu mensaje era de una ronda anterior, así que no se envió.

## What the model says when it listens

model-unsure = No sé bien cuál es. ¿Puedes decir algo más?
model-undescribed = ¿De qué color es el objetivo?
model-torn = ¿Es { $first }, o { $second }?
model-guessing = No sé cuál es, así que voy a adivinar.
model-may-guess = Si sigo sin saberlo, intentaré adivinar.
model-waiting = Tómate tu tiempo.
model-places = Nuestros colores están en lugares distintos. ¿De qué color es?
model-no-words = Aún no tengo palabras para esta. Intenta adivinar.

## The summary

summary-finished = Fin de la partida
summary-stopped = La partida tuvo que detenerse
summary-you-left = Has salido de esta partida
summary-partner-left = Tu pareja se ha ido
summary-score =
    { $right ->
        [one] { $right } acierto de { $rounds }
       *[other] { $right } aciertos de { $rounds }
    }
summary-colours = Colores
summary-listener = Oyente
summary-model = Modelo
summary-note = El modelo oyó las mismas descripciones que el oyente y eligió el color más probable.
summary-turns-note = Cada columna cuenta las rondas en las que ese jugador escuchaba.
way-again = Jugar otra vez
way-again-friend = Si ambos juegan otra vez, no hace falta un enlace nuevo.
summary-block = Bloque
summary-words = Palabras por ronda
summary-words-note = Son las palabras de quien habla. Casi todas las parejas necesitan menos a medida que comparten nombres para las cosas.
summary-decimal = { $whole },{ $tenth }
condition-far = Lejanos
condition-far-detail = los tres distintos
condition-split = Mixtos
condition-split-detail = dos parecidos
condition-close = Cercanos
condition-close-detail = los tres parecidos

## The pronoun game

pronouns-title = Deixis: el juego de los pronombres
pronouns-rules = Lee una frase en inglés y su traducción, y elige el pronombre francés que falta.
pronouns-prompt = ¿Qué pronombre falta?
pronouns-english = Inglés
pronouns-french = Francés
pronouns-gap = el pronombre que falta
pronouns-choose = Tu elección
pronouns-also = ¿Serviría también alguno de estos?
pronouns-other = Otra palabra, o ninguna
pronouns-confirm = Confirmar
pronouns-score = Tú { $you } : { $model } Modelo
pronouns-same = ✓ El traductor eligió lo mismo
pronouns-differs = El traductor eligió otro
pronouns-noted = Tu respuesta se ha guardado
pronouns-pronoun = Pronombre
pronouns-chosen-by = Elegido por
pronouns-translator = Traductor
pronouns-also-yours = Tú, también
pronouns-model-written = Las frases de esta demostración y sus traducciones las escribió un modelo.
pronouns-summary = Gana un punto quien elige lo mismo que el traductor. Otra opción puede ser un francés igual de bueno.

## A study's steps

continue = Continuar
optional = (opcional)
no-demo = Este servidor aloja estudios
no-demo-detail = Para participar, abre el enlace que recibiste.
called-title = Tu partida está lista
missed-title = ¿Sigues ahí?

## A study's default texts

study-survey-native = ¿Es el español tu lengua materna? | Sí | No

## The playground and the stage

way-agent = O juega por turnos con { $name }
way-chat = Juega con { $name }
way-chat-detail = { $name } es un modelo de chat. Los mensajes de tu partida se envían a un servicio externo que lo ejecuta.
playground = El laboratorio
playground-detail = Haz clic en un color para cambiarlo, o saca otros nuevos. El que has descrito se queda.
playground-hint = Describe uno de los colores…
playground-belief = Lo que cree el modelo, palabra a palabra
playground-says = Lo que diría el modelo
playground-map = Dónde cae la frase
playground-map-detail = El tono varía de izquierda a derecha, y la saturación disminuye hacia abajo. Cuanto mayor es el punto, más probable es que el modelo diga esto de ese color.
playground-untrained = Las partidas de las que aprendió el modelo solo tenían colores de una luminosidad, el 50 %. Al menos uno de estos es más claro o más oscuro, así que sus respuestas son menos fiables.
playground-speaker = Hablante
playground-listener = Oyente
playground-ask = Pregunta algo, si quieres…
playground-answer = Responde o di algo más…
playground-offline = El servidor no responde. Lo que escribiste se conserva, y la respuesta aparecerá cuando vuelva.
stage-welcome = El público contra el modelo
stage-score = Sala { $room } : { $model } Modelo
stage-you =
    { $wins ->
        [one] { $name }: { $wins } acierto
       *[other] { $name }: { $wins } aciertos
    }
stage-join = Únete a la sala
stage-nickname = Tu apodo
stage-enter = Entrar
stage-wait = Ya estás dentro. Mira la pantalla.
stage-removed = Quien presenta ha quitado tu nombre
stage-vote = ¿De qué color se trata? Vota en tu teléfono.
stage-your-vote = Tu voto
stage-voted = Votos hasta ahora: { $voted }
stage-votes = Los votos de la sala
stage-reveal = La respuesta
stage-volunteer = Quiero hablar
stage-volunteered = ✓ Te has ofrecido para hablar
stage-model-speaks = Habla el modelo
stage-guest-speaks = Habla { $name }
stage-show = Revelar
stage-finish = Terminar
stage-room-wins = ¡Gana la sala!
stage-model-wins = Gana el modelo
stage-draw = Empate
stage-guests = En la sala: { $guests }
stage-remove = Quitar a { $name }
stage-local = Los teléfonos no pueden acceder a esta dirección. Inicia Deixis con --listen 0.0.0.0:3000 y abre esta página con la dirección de este equipo en la red de los teléfonos, por ejemplo http://192.168.1.20:3000/admin. Entonces aparecerá aquí un código QR.
stage-bad-name = Un apodo tiene de 1 a 20 caracteres.
stage-name-taken = Alguien ya tiene ese apodo. Elige otro.
stage-full = La sala está llena.
stage-not-now = Eso no se puede hacer ahora.
stage-gave-way = El modelo de chat no está disponible, así que sigue el modelo integrado.
stage-failed = El servidor no pudo hacerlo. Inténtalo de nuevo.
stage-colours-rules = Se describe uno de tres colores. Todos votan cuál es, y el modelo también lo intenta.
stage-figures-rules = Las mismas figuras extrañas vuelven una y otra vez. Se describe una, y todos votan cuál es.
stage-learns = El modelo no ve las figuras. Aprende cómo las llama la sala.
stage-spoken = Idioma de las descripciones: { $language }
stage-keys = Mando o teclado: → o Espacio avanza, ← deshace, B oscurece la pantalla y F la pone completa.
stage-round = Ronda { $round }
stage-vote-figure = ¿De qué figura se trata? Vota en tu teléfono.
stage-speaker-gone = Esta ronda se ha quedado sin hablante
stage-volunteers = Voluntarios: { $count }
stage-no-volunteer = Esperando a un voluntario
stage-pass-over = Pulsa de nuevo para saltar el turno de { $name }.
stage-point = ✓ Un punto
stage-tie = ✗ Empate, sin punto
stage-no-point = ✗ Sin punto
stage-words = Palabras
stage-called = Cómo se la ha llamado
stage-block = Vez { $block }
stage-room = Sala
stage-on-target = En el objetivo
stage-leaders = Los mejores de la sala
stage-wins = Aciertos: { $wins }
stage-rank = Tu puesto: { $rank }
stage-shared = { $count } empatados
stage-new-colours = Otra partida: colores
stage-new-figures = Otra partida: figuras
stage-undo-begin = Deshacer la ronda
stage-undo-reveal = Ocultar la respuesta
stage-undo-remove = Readmitir
stage-undo-finish = Volver a la partida
stage-undo-restart = Partida anterior
stage-join-first = Entra primero con un apodo.
stage-already-in = Ya estás dentro, con otro apodo.
stage-no-round = Aún no ha empezado ninguna ronda.
stage-over = Esta partida ha terminado.
stage-too-late = Esa ronda ya había terminado, así que tu voto no contó.
stage-not-described = Aún no se ha descrito nada.
stage-speaker-votes = Quien habla no vota.
stage-not-speaker = Solo puede escribir quien habla en esta ronda.
stage-no-such-place = Esa opción no existe.
stage-vote-stands = Ya se mostró la respuesta, así que tu voto se mantiene.
stage-moved-on = La partida ya había avanzado, así que esa pulsación no hizo nada.
stage-guest-gone = Esa persona ya no está en la sala.
stage-thinking = El modelo sigue pensando. Inténtalo en un momento.
stage-no-words = El modelo no habla este idioma. Llama a un voluntario.
stage-cannot-see = Este modelo de chat no puede ver las figuras.
stage-nothing-to-undo = No queda nada que deshacer.
