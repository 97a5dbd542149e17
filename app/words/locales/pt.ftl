### Portuguese, as in Brazil. Model-written, and not checked by a native speaker.
### It covers the demo, the stage and the playground. A study's other entries show in English.

## About this language

language-name = Português
direction = ltr
language-note = Esta tradução foi escrita por um modelo de linguagem.

## The front page

title = Deixis: o jogo das cores
languages = Idioma
home-title = Três cores. Você consegue dizer qual é?
rules = Os dois jogadores veem as mesmas três cores, em posições diferentes. Quem fala descreve o alvo, e quem ouve clica nele.
reference-title = Deixis: o jogo de descrever
reference-rules = Um jogo de pôr em palavras o que você vê, e de entender pelas palavras do que se fala.
home-example = o verde mais apagado dos dois
home-stored = As mensagens e os cliques ficam guardados neste servidor para pesquisa. Não compartilhe dados pessoais.
way-model = Jogue com o modelo
way-model-detail = Uma rede neural que aprendeu a nomear as cores com pessoas que jogaram este jogo.
way-model-absent = O modelo ainda não fala este idioma.
knows-names = Em português, o modelo só conhece nomes de cores: use palavras simples.
knows-nothing = O modelo não aprendeu este idioma. Ele só ouve, e adivinha por palavras parecidas.
way-friend = Convide alguém
way-friend-detail = Escolha seu papel e receba um link para enviar. O jogo começa quando a pessoa o abrir.
way-stranger = Jogue com um desconhecido
way-stranger-detail = Jogue em turnos com a próxima pessoa que chegar.
way-stranger-go = Procurar parceiro
way-figures = Dê nome às figuras
way-figures-detail = Descreva seis formas estranhas, quatro vezes, e veja suas frases encurtarem.
way-figures-friend = Com um amigo
way-figures-stranger = Com um desconhecido
way-figures-model = Dê nomes com o modelo
way-figures-model-detail = Ele não vê as figuras. Guia-se por como elas já foram chamadas e aprende os seus nomes.
way-pronouns = Adivinhe o pronome
way-pronouns-detail = Se você lê francês: que pronome traduz “it” ou “they”? Jogue contra o modelo.
way-pronouns-go = Jogar o jogo dos pronomes
way-about = Jogos para estudar como colocamos as coisas em palavras
way-now = Jogar agora
way-now-model = Com o modelo, sem cadastro.
way-colours = Dê nome às cores
way-researchers = Pesquisa
way-study = Faça seu próprio estudo
way-study-detail = Use suas imagens ou cores, recrute com um link e exporte cada mensagem, sem programar. Você precisa de uma conta neste servidor, ou da chave dele. O painel é em inglês.
way-study-new = Criar um estudo
way-study-dashboard = Painel
way-return-game = Voltar ao seu jogo
way-return-invitation = Voltar ao seu convite
part-speaker = Falar
part-listener = Ouvir
part-turns = Alternar

## Getting into a game

connecting = Conectando…
needs-script = Este jogo precisa de JavaScript. Ative-o e recarregue a página.
offline = A conexão caiu. Reconectando…
unavailable = O servidor está em pausa. Nada se perde, e seu tempo não corre. Reconectando…
pending = Aguardando para enviar sua jogada…
pending-leave = Você sairá assim que o servidor responder.
back-home = Voltar ao início
reload = Recarregar
play-here = Jogar nesta aba
invite-title = Esperando seu convidado
invite-detail = Envie este link e mantenha esta página aberta.
invite-link = Link do convite
invite-copy = Copiar
invite-copied = Copiado
invite-local = Este endereço só funciona neste computador. Se seu convidado estiver em outro lugar, abra o Deixis em um endereço que ele possa acessar.
way-uncopied = Seu navegador não copiou o link. Ele está selecionado: copie você mesmo.
way-host-away = A outra pessoa não está aqui agora. Avise que você chegou: o jogo começa quando ela reabrir a página.
way-own-link = Este é o seu próprio convite
way-own-link-detail = O link funciona e ainda não foi usado. Envie-o ao seu convidado.
way-own-link-play = Jogar os dois papéis
way-next-game = Esperar o próximo jogo
way-elsewhere = Alguém espera em outro idioma ou outro jogo. Você pode entrar:
queue-title = Procurando um parceiro
queue-detail = O jogo começa assim que outra pessoa chegar.
queue-offer = Ninguém chegou ainda. Você pode continuar esperando ou jogar com o modelo.
queue-take-model = Jogar com o modelo
closed-outdated = Esta página está desatualizada
closed-outdated-detail = Recarregue-a para continuar de onde parou.
closed-replaced = Aberto em outra aba
closed-replaced-detail = O jogo continua na aba mais recente. Você pode fechar esta ou trazer o jogo de volta para cá.
closed-taken = Este jogo já está completo
closed-taken-detail = Dois jogadores já usaram este convite. Se você é um deles, abra-o no navegador em que jogou.
closed-full = O servidor está cheio no momento
closed-full-detail = Desculpe, há gente demais jogando. Tente de novo em alguns minutos.
try-again = Tentar de novo
closed-not-offered = Este jogo não está disponível
closed-not-offered-detail = Este servidor não tem esse idioma ou parceiro, ou o parceiro está em outro jogo.
not-found = Não há nada neste endereço
not-found-detail = O link pode estar incompleto. Confira-o ou comece de novo.

## A round

round-of = Rodada { $round }/{ $rounds }
score = Pontos: { $score }
you-speak = Você fala
you-listen = Você ouve
prompt-describe = Descreva a cor-alvo
prompt-describe-picture = Descreva a imagem-alvo
prompt-wait = Aguarde uma descrição
prompt-wait-click = Aguarde quem ouve
prompt-click = Clique na cor descrita
prompt-click-picture = Clique na imagem descrita
prompt-right = ✓ Certo
prompt-wrong = ✗ Não era essa
prompt-ready = Prepare-se
awaited-partner = Esperando seu parceiro ficar pronto…
awaited-pictures = Carregando as imagens…
awaited-retry = Uma imagem não carregou. Não é culpa sua e não conta no seu tempo. Tentando de novo…
awaited-retry-open = Uma imagem não carregou. Não é culpa sua. Tentando de novo…
place-left = Cor da esquerda
place-middle = Cor do meio
place-right = Cor da direita
place-picture = Imagem { $number } de { $count }
place-marked = { $place }: { $mark }
mark-target = Alvo
mark-found = ✓ Alvo
mark-missed = ✗ Escolha
mark-pending = Enviando…
enlarge = Ampliar
enlarged = As imagens, ampliadas
enlarged-close = Voltar ao jogo
belief = O palpite do modelo
belief-later = O palpite do modelo vem após seu clique
belief-tiles = As porcentagens mostram o que o modelo escolheria.
chat = Conversa
message = Mensagem
message-removed = Mensagem removida
send = Enviar
hint-speaker = Descreva o alvo…
hint-speaker-picture = Descreva o alvo…
hint-listener = Pergunte a quem fala…
hint-sent = Mensagem enviada
note-keys = Para escolher pelo teclado: as setas e depois Enter.
who-you = Você
who-partner = Parceiro
who-model = Modelo
typing = { $who } está digitando
notice-partner-away = Seu parceiro está sem conexão. Suas rodadas contam mesmo assim. Esperamos
notice-partner-idle = Seu parceiro não responde. Suas rodadas contam mesmo assim. Esperamos
notice-you-idle-picture = Ainda está aí? Clique em uma imagem para continuar no jogo:
notice-you-idle =
    { $turn ->
        [describe] Ainda está aí? Descreva o alvo para continuar no jogo:
        [click] Ainda está aí? Clique em uma cor para continuar no jogo:
       *[confirm] Ainda está aí? Confirme uma escolha para continuar no jogo:
    }
leave = Sair
leave-title = Sair deste jogo?
leave-detail = Você não poderá voltar.
stay = Ficar
leave-confirm = Sair do jogo

## In the demo, where nobody is paid, each `KEY-demo` is shown in place of its `KEY`.

unavailable-demo = O servidor está em pausa. Nada se perde. Reconectando…
awaited-retry-demo = Uma imagem não carregou. Tentando de novo…
awaited-retry-open-demo = Uma imagem não carregou. Tentando de novo…
notice-partner-away-demo = Seu parceiro está sem conexão. Você pode sair ou esperar até
notice-partner-idle-demo = Seu parceiro não responde. Se continuar assim, o jogo termina em

## Refusals

refused-malformed = O servidor não conseguiu ler isso. Tente de novo.
refused-empty = Digite uma mensagem primeiro.
refused-too-long =
    { $limit ->
        [one] Longo demais: use no máximo { $limit } caractere.
       *[other] Longo demais: use no máximo { $limit } caracteres.
    }
refused-too-many = Não cabem mais mensagens nesta rodada.
refused-not-allowed = As regras deste jogo não permitem essa mensagem.
refused-too-fast = Foi muita coisa de uma vez. Vá mais devagar.
refused-wrong-round = Essa rodada já tinha terminado.
refused-not-listener = Só quem ouve pode clicar.
refused-not-described = Aguarde a mensagem de quem fala antes de clicar.
refused-already-clicked = A cor desta rodada já foi escolhida.
refused-already-clicked-picture = A imagem desta rodada já foi escolhida.
refused-not-playing = Você não está em um jogo agora.
refused-not-stored = O servidor ainda não conseguiu salvar isso. Tentando de novo…
unsent-message = Sua mensagem era de uma rodada anterior, por isso não foi enviada.

## What the model says when it listens

model-unsure = Não sei bem qual é. Pode dizer mais?
model-undescribed = Qual é a cor do alvo?
model-torn = É { $first }, ou { $second }?
model-guessing = Não consigo saber, então vou chutar.
model-may-guess = Se eu continuar sem saber, vou chutar.
model-waiting = Sem pressa.
model-places = Nossas cores estão em posições diferentes. Qual é a cor?
model-no-words = Ainda não tenho palavras para esta. Tente adivinhar.

## The summary

summary-finished = Fim de jogo
summary-stopped = O jogo teve de parar
summary-you-left = Você saiu deste jogo
summary-partner-left = Seu parceiro saiu
summary-score =
    { $right ->
        [1] { $right } acerto em { $rounds }
       *[other] { $right } acertos em { $rounds }
    }
summary-colours = Cores
summary-listener = Ouvinte
summary-model = Modelo
summary-note = O modelo ouviu as mesmas descrições que o ouvinte e escolheu a cor mais provável.
summary-turns-note = Cada coluna conta as rodadas em que aquele jogador ouvia.
way-again = Jogar de novo
way-again-friend = Se os dois jogarem de novo, não é preciso um novo link.
summary-block = Bloco
summary-words = Palavras por rodada
summary-words-note = São as palavras de quem fala. A maioria das duplas precisa de menos à medida que passa a usar os mesmos nomes.
summary-decimal = { $whole },{ $tenth }
condition-far = Distantes
condition-far-detail = as três diferentes
condition-split = Mistas
condition-split-detail = duas parecidas
condition-close = Próximas
condition-close-detail = as três parecidas

## The pronoun game

pronouns-title = Deixis: o jogo dos pronomes
pronouns-rules = Leia uma frase em inglês e sua tradução, e escolha o pronome francês que falta.
pronouns-prompt = Que pronome está faltando?
pronouns-english = Inglês
pronouns-french = Francês
pronouns-gap = o pronome que falta
pronouns-choose = Sua escolha
pronouns-also = Algum destes também serviria?
pronouns-other = Outra palavra, ou nenhuma
pronouns-confirm = Confirmar
pronouns-score = Você { $you } : { $model } Modelo
pronouns-same = ✓ O tradutor escolheu o mesmo
pronouns-differs = O tradutor escolheu outro
pronouns-noted = Sua resposta foi salva
pronouns-pronoun = Pronome
pronouns-chosen-by = Escolhido por
pronouns-translator = Tradutor
pronouns-also-yours = Você, também
pronouns-model-written = As frases desta demonstração e suas traduções foram escritas por um modelo.
pronouns-summary = Ganha um ponto quem escolhe o mesmo que o tradutor. Outra escolha pode ser um francês igualmente bom.

## A study's steps

continue = Continuar
optional = (opcional)
no-demo = Este servidor hospeda estudos
no-demo-detail = Para participar, abra o link que você recebeu.
called-title = Seu jogo está pronto
missed-title = Você ainda está aí?

## A study's default texts

study-survey-native = O português é sua língua materna? | Sim | Não

## The playground and the stage

way-agent = Ou alterne com { $name }
way-chat = Jogue com { $name }
way-chat-detail = { $name } é um modelo de chat. As mensagens da sua partida vão para um serviço externo que o executa.
playground = O laboratório
playground-detail = Clique em uma cor para mudá-la, ou sorteie novas. A que você descreveu fica.
playground-hint = Descreva uma das cores…
playground-belief = O que o modelo acha, palavra por palavra
playground-says = O que o modelo diria
playground-map = Onde fica a expressão
playground-map-detail = O matiz varia da esquerda para a direita, e a saturação diminui para baixo. Quanto maior o ponto, mais provável é o modelo dizer isso dessa cor.
playground-untrained = Os jogos com que o modelo aprendeu só tinham cores de uma luminosidade, 50%. Pelo menos uma destas é mais clara ou mais escura, por isso as respostas são menos confiáveis.
playground-speaker = Falante
playground-listener = Ouvinte
playground-ask = Pergunte algo, se quiser…
playground-answer = Responda ou diga mais…
playground-offline = O servidor não responde. O que você escreveu fica guardado, e a resposta aparecerá quando ele voltar.
stage-welcome = A plateia contra o modelo
stage-score = Sala { $room } : { $model } Modelo
stage-you =
    { $wins ->
        [1] { $name }: { $wins } acerto
       *[other] { $name }: { $wins } acertos
    }
stage-join = Entre na sala
stage-nickname = Seu apelido
stage-enter = Entrar
stage-wait = Você entrou. Olhe para a tela.
stage-removed = Quem apresenta removeu seu nome
stage-vote = De que cor se trata? Vote no seu celular.
stage-your-vote = Seu voto
stage-voted = Votos até agora: { $voted }
stage-votes = Os votos da sala
stage-reveal = A resposta
stage-volunteer = Quero falar
stage-volunteered = ✓ Você se ofereceu para falar
stage-model-speaks = O modelo fala
stage-guest-speaks = { $name } fala
stage-show = Revelar
stage-finish = Encerrar
stage-room-wins = A sala venceu!
stage-model-wins = O modelo venceu
stage-draw = Empate
stage-guests = Na sala: { $guests }
stage-remove = Remover { $name }
stage-local = Os celulares não conseguem acessar este endereço. Inicie o Deixis com --listen 0.0.0.0:3000 e abra esta página pelo endereço deste computador na rede dos celulares, como http://192.168.1.20:3000/admin. Um código QR aparecerá aqui.
stage-bad-name = Um apelido tem de 1 a 20 caracteres.
stage-name-taken = Alguém já tem esse apelido. Escolha outro.
stage-full = A sala está cheia.
stage-not-now = Não é possível fazer isso agora.
stage-gave-way = O modelo de chat não está disponível, então o modelo integrado continua.
stage-failed = O servidor não conseguiu fazer isso. Tente de novo.
stage-colours-rules = Uma de três cores é descrita. Todos votam em qual é, e o modelo também tenta adivinhar.
stage-figures-rules = As mesmas figuras estranhas voltam várias vezes. Uma é descrita, e todos votam em qual é.
stage-learns = O modelo não vê as figuras. Ele aprende como a sala as chama.
stage-spoken = Idioma das descrições: { $language }
stage-keys = Passador ou teclado: → ou Espaço avança, ← desfaz, B apaga a tela e F abre a tela cheia.
stage-round = Rodada { $round }
stage-vote-figure = De que figura se trata? Vote no seu celular.
stage-speaker-gone = Esta rodada ficou sem falante
stage-volunteers = Voluntários: { $count }
stage-no-volunteer = Esperando um voluntário
stage-pass-over = Pressione de novo para pular a vez de { $name }.
stage-point = ✓ Um ponto
stage-tie = ✗ Empate, sem ponto
stage-no-point = ✗ Sem ponto
stage-words = Palavras
stage-called = Como ela foi chamada
stage-block = Vez { $block }
stage-room = Sala
stage-on-target = No alvo
stage-leaders = Os melhores da sala
stage-wins = Acertos: { $wins }
stage-rank = Sua posição: { $rank }
stage-shared = { $count } empatados
stage-new-colours = Novo jogo: cores
stage-new-figures = Novo jogo: figuras
stage-undo-begin = Desfazer a rodada
stage-undo-reveal = Ocultar a resposta
stage-undo-remove = Desfazer a remoção
stage-undo-finish = Voltar ao jogo
stage-undo-restart = Jogo anterior
stage-join-first = Entre primeiro com um apelido.
stage-already-in = Você já entrou, com outro apelido.
stage-no-round = Nenhuma rodada começou ainda.
stage-over = Este jogo terminou.
stage-too-late = Essa rodada já tinha acabado, então seu voto não contou.
stage-not-described = Nada foi descrito ainda.
stage-speaker-votes = Quem fala não vota.
stage-not-speaker = Só quem fala nesta rodada pode escrever.
stage-no-such-place = Essa opção não existe.
stage-vote-stands = A resposta já foi mostrada, então seu voto fica como está.
stage-moved-on = O jogo já tinha avançado, então esse clique não fez nada.
stage-guest-gone = Essa pessoa não está mais na sala.
stage-thinking = O modelo ainda está pensando. Tente daqui a pouco.
stage-no-words = O modelo não fala este idioma. Chame um voluntário.
stage-cannot-see = Este modelo de chat não consegue ver as figuras.
stage-nothing-to-undo = Não há mais nada para desfazer.
