package colormap

// tables holds each map's evenly spaced sRGB stops.
//
// viridis, plasma, inferno and magma are by Stéfan van der Walt, Nathaniel Smith and Eric Firing; cividis by
// Nuñez, Anderton and Renslow; turbo by Anton Mikhailov; coolwarm by Kenneth Moreland; twilight by
// Bastian Bechtold; rdbu to reds are ColorBrewer schemes by Cynthia Brewer.
var tables = [...]struct {
	name  string
	kind  Kind
	stops string
}{
	{"viridis", Sequential, `
		440154 470d60 48186a 482374 472d7b 453681 424086 3f4989 3b528b 375a8d 33638d
		2f6a8e 2c728e 297a8e 26818e 23898e 21908c 1f988b 1f9f88 21a685 28ae80 31b57b
		3ebc74 4cc26c 5dc963 6ece58 82d34c 96d83f abdc32 c0df24 d5e21a eae51a fde725`},
	{"plasma", Sequential, `
		0d0887 220690 310596 3f049c 4c02a1 5901a5 6600a7 7201a8 7e03a8 8909a6 9511a2
		9f1a9c a92396 b22c8e bb3587 c33e80 cb4778 d25071 d9596a e06263 e66c5c eb7555
		f07f4f f48a48 f89441 fb9f3a fdab33 feb72d fdc328 fcd025 f9dd25 f5eb27 f0f921`},
	{"inferno", Sequential, `
		000004 040312 0b0724 150b37 210c4a 2e0a5a 3c0965 4a0c6b 57106d 63146e 70196e
		7d1e6d 89226a 962766 a32b61 af315c bb3755 c63e4d d14644 db4f3b e35932 eb6528
		f1711e f67f14 f98d0a fb9c06 fcab0f fbba1f f9ca32 f5d949 f2e865 f3f586 fcffa4`},
	{"magma", Sequential, `
		000004 030311 0a0822 130d33 1d1146 28115a 36106a 430f76 50127c 5d177f 691c81
		762181 822681 8f2a81 9c2e7f a9327d b63779 c33b75 cf4170 db486a e65163 ee5c5e
		f5695c f9785d fb8761 fd9668 fea571 feb47b fec387 fed194 fde0a2 fceeb0 fcfdbf`},
	{"cividis", Sequential, `
		00224e 00285b 002e6a 043371 1a386f 273e6e 32436d 3b496c 434e6c 4b546c 52596d
		5a5f6e 61656f 686a71 6f7073 757676 7c7b78 848179 8b8778 938d78 9b9376 a39a75
		aba072 b3a670 bbad6c c3b469 ccba64 d4c15f ddc958 e6d051 efd748 f8df3c fee838`},
	{"turbo", Sequential, `
		30123b 392a73 4040a1 4456c7 466be3 467ff6 4293ff 37a7fa 29bbec 1dcdd8 18dcc3
		1ee8b0 31f299 4cf97e 6bfd64 8aff4d a3fd3c b8f735 cced34 dee037 edd03a f8c03a
		fdae35 fe982c fb8022 f56817 ec520f e04009 d23105 c02302 ac1701 950d01 7a0403`},
	{"coolwarm", Diverging, `
		3b4cc0 445acc 4d68d7 5775e1 6282ea 6c8ef1 779af7 82a5fb 8db0fe 98b9ff a3c2ff
		aec9fd b8d0f9 c2d5f4 ccd9ee d5dbe6 dddddd e5d8d1 ecd3c5 f1ccb9 f5c4ad f7bba0
		f7b194 f7a687 f49a7b f18d6f ec7f63 e57058 de604d d55042 cb3e38 c0282f b40426`},
	{"rdbu", Diverging, `
		67001f b2182b d6604d f4a582 fddbc7 f7f7f7 d1e5f0 92c5de 4393c3 2166ac 053061`},
	{"brbg", Diverging, `
		543005 8c510a bf812d dfc27d f6e8c3 f5f5f5 c7eae5 80cdc1 35978f 01665e 003c30`},
	{"puor", Diverging, `
		7f3b08 b35806 e08214 fdb863 fee0b6 f7f7f7 d8daeb b2abd2 8073ac 542788 2d004b`},
	{"spectral", Diverging, `
		9e0142 d53e4f f46d43 fdae61 fee08b ffffbf e6f598 abdda4 66c2a5 3288bd 5e4fa2`},
	{"blues", Sequential, `
		f7fbff deebf7 c6dbef 9ecae1 6baed6 4292c6 2171b5 08519c 08306b`},
	{"greens", Sequential, `
		f7fcf5 e5f5e0 c7e9c0 a1d99b 74c476 41ab5d 238b45 006d2c 00441b`},
	{"reds", Sequential, `
		fff5f0 fee0d2 fcbba1 fc9272 fb6a4a ef3b2c cb181d a50f15 67000d`},
	{"twilight", Cyclic, `
		e2d9e2 d6d7dd c3ced4 abc2cc 94b4c7 81a6c3 7297c1 6886be 6275ba 5f63b5 5e51ad
		5d3da1 592a8f 521b77 45135c 381146 2f1437 3a113a 4b1342 5f174a 741e4f 872750
		983550 a64550 b25652 bb6858 c27c62 c78f72 cca388 d1b5a2 d8c6bd ded3d5 e2d9e2`},
	{"jet", Sequential, `000080 0000ff 0080ff 00ffff 80ff80 ffff00 ff8000 ff0000 800000`},
	{"hot", Sequential, `000000 550000 aa0000 ff0000 ff5500 ffaa00 ffff00 ffff80 ffffff`},
	{"hsv", Cyclic, `ff0000 ffff00 00ff00 00ffff 0000ff ff00ff ff0000`},
	{"gray", Sequential, `000000 ffffff`},
	{"terrain", Sequential, `2f6b4f 5b9457 a3b86c dccb8a c29a62 94705a bfb2ab fafafa`},
	{"phase", Cyclic, `
		f03b3b f5862c e8cf2a 8fd032 2fbf57 1fc7a0 22c3dd 2f8cf0 5560f0 9a50ea dc45d2 f03c88 f03b3b`},
}
